# Installs Downshift for the current user, after checking the archive against the release's checksums.
#   DOWNSHIFT_RELEASE_URL  where the archives are: an https:// or file:// address
#   DOWNSHIFT_BIN_DIR      where to put the executable (default: %LOCALAPPDATA%\Programs\downshift)

# One block, so that a download that is cut off does nothing, and the caller's session stays as it was.
& {
  $ErrorActionPreference = 'Stop'

  $url = if ($env:DOWNSHIFT_RELEASE_URL) { $env:DOWNSHIFT_RELEASE_URL } else { '@RELEASE_URL@' }
  $bin = if ($env:DOWNSHIFT_BIN_DIR) { $env:DOWNSHIFT_BIN_DIR } else { Join-Path $env:LOCALAPPDATA 'Programs\downshift' }
  if ($url.StartsWith('@')) { throw 'Set DOWNSHIFT_RELEASE_URL, or use the install.ps1 of a release.' }
  if ($url -notmatch '^(https|file)://') { throw "$url is not an https:// or file:// address." }

  # .NET would start a relative path at another folder than PowerShell's.
  $bin = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($bin)
  $id = [Guid]::NewGuid()
  $target = Join-Path $bin 'downshift.exe'
  $draft = "$target.$id.exe"
  $archive = 'downshift-x86_64-pc-windows-msvc.tar.gz'
  $work = [IO.Directory]::CreateDirectory((Join-Path ([IO.Path]::GetTempPath()) $id)).FullName
  try {
    foreach ($file in $archive, 'SHA256SUMS') {
      try { (New-Object Net.WebClient).DownloadFile("$url/$file", (Join-Path $work $file)) }
      catch { throw "Cannot download $url/${file}: $($_.Exception.GetBaseException().Message)" }
    }

    $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath (Join-Path $work $archive)).Hash
    if ((Get-Content -LiteralPath (Join-Path $work 'SHA256SUMS')) -notcontains "$actual  $archive") {
      throw "The checksum of $archive is wrong, so nothing was installed."
    }

    Push-Location -LiteralPath $work
    try { tar -xzf $archive downshift.exe } finally { Pop-Location }
    if ($LASTEXITCODE -ne 0) { throw "Cannot unpack $archive." }
    [IO.Directory]::CreateDirectory($bin) | Out-Null
    [IO.File]::Copy((Join-Path $work 'downshift.exe'), $draft)

    try {
      $version = & $draft version
      if ($LASTEXITCODE -ne 0) { throw "It exited with code $LASTEXITCODE." }
    } catch {
      throw "The executable cannot start here, so nothing was installed. $($_.Exception.GetBaseException().Message)"
    }

    # Windows lets a running executable be renamed, but not replaced or deleted.
    $old = "$target.$id.old"
    if ([IO.File]::Exists($target)) { [IO.File]::Move($target, $old) }
    try { [IO.File]::Move($draft, $target) } catch {
      if ([IO.File]::Exists($old)) { [IO.File]::Move($old, $target) }
      throw
    }
    Get-ChildItem -LiteralPath $bin | Where-Object Name -Match '^downshift\.exe\.[0-9a-f-]{36}\.old$' |
      Remove-Item -Force -ErrorAction SilentlyContinue
  } finally {
    Remove-Item -Recurse -Force -LiteralPath $work, $draft -ErrorAction SilentlyContinue
  }

  Write-Output "Installed $version in $bin"
  if (($env:PATH -split [IO.Path]::PathSeparator) -notcontains $bin) { Write-Output 'Add that folder to your PATH.' }
  Write-Output "Next: 'downshift replay' shows what it would have done, and 'downshift setup' turns it on."
}
