# Installs Downshift for the current user, after checking the archive against the release's checksums.
#   DOWNSHIFT_RELEASE_URL  where the archives are
#   DOWNSHIFT_BIN_DIR      where to put the executable (default: %LOCALAPPDATA%\Programs\downshift)
$ErrorActionPreference = 'Stop'

$url = if ($env:DOWNSHIFT_RELEASE_URL) { $env:DOWNSHIFT_RELEASE_URL } else { '@RELEASE_URL@' }
$bin = if ($env:DOWNSHIFT_BIN_DIR) { $env:DOWNSHIFT_BIN_DIR } else { Join-Path $env:LOCALAPPDATA 'Programs\downshift' }
if ($url.StartsWith('@')) { throw 'Set DOWNSHIFT_RELEASE_URL, or use the install.ps1 of a release.' }

$archive = 'downshift-x86_64-pc-windows-msvc.tar.gz'
$work = New-Item -ItemType Directory -Path (Join-Path ([IO.Path]::GetTempPath()) ([Guid]::NewGuid()))
try {
  foreach ($file in $archive, 'SHA256SUMS') {
    (New-Object Net.WebClient).DownloadFile("$url/$file", (Join-Path $work $file))
  }

  $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath (Join-Path $work $archive)).Hash
  if ((Get-Content -LiteralPath (Join-Path $work 'SHA256SUMS')) -notcontains "$actual  $archive") {
    throw "The checksum of $archive is wrong, so nothing was installed."
  }

  Push-Location -LiteralPath $work
  try { tar -xzf $archive downshift.exe } finally { Pop-Location }
  if ($LASTEXITCODE -ne 0) { throw "Cannot unpack $archive." }
  New-Item -ItemType Directory -Force -Path $bin | Out-Null
  # Windows lets a running executable be renamed, but not replaced or deleted.
  $target = Join-Path $bin 'downshift.exe'
  $draft = "$target.$([Guid]::NewGuid()).new"
  Move-Item -LiteralPath (Join-Path $work 'downshift.exe') -Destination $draft
  if (Test-Path -LiteralPath $target) { [IO.File]::Move($target, "$target.$([Guid]::NewGuid()).old") }
  [IO.File]::Move($draft, $target)
  Get-ChildItem -LiteralPath $bin | Where-Object Name -Match '^downshift\.exe\.[0-9a-f-]{36}\.old$' |
    Remove-Item -Force -ErrorAction SilentlyContinue
} finally {
  Remove-Item -Recurse -Force -LiteralPath $work
}

Write-Output "Installed downshift in $bin"
if (($env:PATH -split [IO.Path]::PathSeparator) -notcontains $bin) { Write-Output 'Add that folder to your PATH.' }
Write-Output "Next: 'downshift replay' shows what it would have done, and 'downshift setup' turns it on."
