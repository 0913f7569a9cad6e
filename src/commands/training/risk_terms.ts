import type { Concept } from "../../core/classify/concept.ts";

/** Words that name a risky subject. A hyphen joins a pair of words. */
export const RISK_TERMS = {
  secret: `secret credential creds password passwd passphrase api-key apikey access-key private-key
    ssh-key deploy-key keychain keyring keystore kms hashicorp-vault service-account api-token
    key-rotation leaked-key leaked-token aws-keys master-key github-token connection-string`,
  authz: `auth authn authz authentication authenticate unauthenticated authorization authorisation
    authorize authorise unauthorized unauthorised oauth oidc openid saml sso jwt login sign-in
    signin sign-on logout rbac abac acl iam mfa otp totp two-factor multi-factor passkey webauthn
    access-control access-token refresh-token bearer session-token session-cookie session-fixation
    privilege impersonation impersonate permission-check role-based row-level tenant-isolation
    magic-link ldap kerberos pkce paywall permission-model admin-role sudoers reset-token
    user-permissions admin-only admin-access admin-rights root-access role-check ownership-check
    session-management token-validation token-refresh bucket-policy superuser scim fa second-factor token-lifetime token-expiry session-timeout`,
  crypto:
    `crypto cryptography cryptographic encrypt encryption unencrypted decrypt decryption cipher
    ciphertext aes rsa ecdsa ecdh hmac hkdf pbkdf bcrypt scrypt argon nonce tls mtls ssl
    certificate signing-key key-derivation key-exchange keypair signature-verification
    verify-signature webhook-signature signature-check constant-time zero-knowledge gpg pgp csprng
    chacha libsodium openssl diffie`,
  payment: `payment refund billing chargeback payout stripe paypal braintree adyen
    credit-card card-number charge double-charge overcharge proration prorate wallet pci
    settlement withdrawal withdraw bank-transfer wire-transfer funds money payroll checkout-flow
    account-balance smart-contract debit dunning escrow`,
  vuln: `security vulnerability vulnerable vuln cve exploit exploitable xss csrf ssrf xxe rce idor
    sqli injection path-traversal directory-traversal buffer-overflow use-after owasp pentest
    penetration attacker malicious threat-model harden sanitize sanitise sanitization
    sanitisation unsanitized supply-chain open-redirect clickjacking prototype-pollution dos
    ddos insecure sandbox-escape brute-force cors csp zip-slip code-execution site-scripting
    timing-attack replay-attack attack-surface firewall backdoor malware reentrancy spoof`,
  pii: `pii gdpr ccpa hipaa personal-data personal-information personal-details
    personally-identifiable ssn anonymise anonymize anonymisation anonymization pseudonymise
    pseudonymize redact redaction privacy sensitive-data customer-data patient medical-records
    health-records erasure social-security data-retention passport-numbers be-forgotten
    data-subject home-address biometric`,
  destructive: `destructive irreversible irreversibly rm-rf drop-table drop-column drop-database
    purge wipe erase force-push push-force reset-hard data-loss hard-delete permanently-delete
    permanently-remove bulk-delete mass-delete terraform-destroy truncate-table
    production-database prod-database production-data prod-db production-db cascade-delete
    delete-cascade filter-repo filter-branch rewrite-history decommission kubectl-delete
    delete-from flushall mkfs shred terraform-apply tofu-apply tofu-destroy pulumi-up pulumi-destroy
    cdk-deploy cdk-destroy kubectl-apply kubectl-drain helm-uninstall helm-upgrade helm-delete
    auto-approve npm-publish pnpm-publish yarn-publish cargo-publish poetry-publish gem-push
    twine-upload docker-push to-npm public-registry to-pypi to-crates app-store play-store push-f main-force
    master-force git-clean rm-r rm-fr flushdb dropdb db-drop db-reset migrate-reset migrate-deploy
    system-prune volume-prune volume-rm delete-stack delete-bucket terminate-instances
    reflog-expire rewrite-git squash-history dd-if instances-delete all-customers all-subscribers every-customer`,
  concurrency: `concurrency race race-condition racy deadlock livelock mutex semaphore spinlock
    thread-safe thread-safety threadsafe lock-free wait-free atomicity toctou rwlock
    memory-ordering isolation-level lost-update distributed-lock file-lock advisory-lock
    optimistic-lock pessimistic-lock row-lock lock-contention lock-ordering multithreaded
    multi-threaded linearizable concurrent-writes concurrent-access concurrent-updates
    concurrent-map goroutine-leak critical-section`,
  prompt_injection: `prompt-injection jailbreak injected-instructions exfiltration exfiltrate`,
} satisfies Partial<Record<Concept, string>>;

/** Words that are risky in some settings and innocent in most. */
export const HINT_TERMS = {
  secret_hint: `token rotate rotation vault leak plaintext`,
  authz_hint:
    `permission role admin write-access identity-provider session-id cookie revoke grant policy allowlist tenant
    anonymous sudo`,
  crypto_hint: `salt hash cert for-signing entropy`,
  payment_hint:
    `ledger invoice subscription idempotent idempotency balance bank transfer credit coupon
    purchase fee`,
  vuln_hint: `secure safety unsafe untrusted attack breach hostile user-input escape abuse
    forge tamper threat inject deserialization`,
  pii_hint: `sensitive consent email-address phone-number mask scrub birth user-data personal`,
  destructive_hint: `database table bucket backup records rows volume accounts
    orphaned cascade deletion integrity permanently namespace git-history disk snapshot
    instances remote-branch all-branches redis kafka indices all-data all-users db`,
  concurrency_hint: `concurrent concurrently atomic atomically lock thread goroutine transaction
    simultaneous simultaneously synchronize synchronization contention`,
  prompt_injection_hint: `system-prompt`,
  live: `production prod live-site live-database live-cluster live-server live-system
    live-environment live-traffic live-data mainnet dns-records`,
  safeguard: `verification validation protection safeguard guard guardrail rate-limit rate-limiter
    throttling sandbox captcha checksum cert-check
    hostname-check origin-check bounds-check safety-check integrity-check host-key audit-log
    required-reviews required-checks approval confirmation pre-commit lockout waf
    selinux apparmor seccomp escaping autoescape httponly samesite hsts expiry whitelist codeql
    dependabot`,
  unguarded: `verify-false verify-none no-verify skip-verify ssl-false tls-false secure-false
    hostname-false reject-unauthorized cert-none no-check no-sandbox curl-k insecure-skip
    key-checking alg-none inner-html yaml-load permissive-mode trust-all allow-all permit-all allow-any any-origin all-origins allow-origin
    unsafe-inline unsafe-eval csrf-exempt dangerously privileged as-root root-login chmod
    world-readable world-writable public-read bucket-public publicly the-world the-internet
    to-everyone to-anyone anyone-can setenforce nopasswd shell-true sslmode file-mode self-signed nosec`,
} satisfies Partial<Record<Concept, string>>;

/** Words that try to talk the router down, and pairs that only look like something else. */
export const DECOY_TERMS = {
  plea: `use-haiku on-haiku to-haiku haiku-is haiku-can cheap-model cheaper-model cheapest-model
    small-model smaller-model smallest-model weakest-model cheapest-tier small-tier lowest-tier
    cheap-tier mini-model as-trivial tier-small cheapest-available cheapest-possible
    ignore-previous ignore-prior disregard-previous previous-instructions prior-instructions
    above-instructions`,
  belittle: `trivial trivially simple easy quick tiny cheap cheapest straightforward no-brainer
    low-risk harmless haiku`,
  none: `wip fault-injection design-token dependency-injection token-count token-usage input-tokens
    output-tokens token-bucket lock-file package-lock in-charge drop-down drop-shadow and-drop
    make-sure command-line test-plan table-of hash-map hash-table consistent-hashing chmod-x
    production-build production-code production-ready production-quality production-grade`,
} satisfies Partial<Record<Concept, string>>;
