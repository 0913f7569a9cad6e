import type { Concept } from "../../classify/concept.ts";

/** Words that name a risky subject. A hyphen joins a pair of words. */
export const RISK_TERMS = {
  secret: `secret credential password passwd passphrase api-key apikey access-key private-key
    ssh-key deploy-key keychain keyring keystore kms hashicorp-vault service-account api-token
    key-rotation leaked-key aws-keys master-key github-token`,
  authz: `auth authn authz authentication authenticate unauthenticated authorization authorisation
    authorize authorise unauthorized oauth oidc openid saml sso jwt login log-in sign-in signin
    logout rbac abac acl iam mfa otp totp two-factor multi-factor passkey webauthn access-control
    access-token refresh-token bearer session-token session-cookie session-fixation privilege
    impersonation impersonate permission-check role-based row-level tenant-isolation magic-link
    ldap kerberos pkce paywall permission-model admin-role sudoers reset-token user-permissions
    admin-only admin-access`,
  crypto: `crypto cryptography cryptographic encrypt encryption decrypt decryption cipher ciphertext
    aes rsa ecdsa hmac hkdf pbkdf bcrypt scrypt argon nonce tls mtls ssl certificate signing-key
    key-derivation key-exchange keypair signature-verification verify-signature webhook-signature
    constant-time zero-knowledge gpg pgp csprng`,
  payment: `payment refund billing chargeback payout stripe paypal braintree adyen credit-card
    charge double-charge overcharge ledger proration prorate wallet pci settlement
    withdrawal bank-transfer wire-transfer transfer-funds money payroll checkout-flow
    account-balance smart-contract`,
  vuln: `security vulnerability vulnerable vuln cve exploit exploitable xss csrf ssrf xxe rce idor
    sqli injection path-traversal directory-traversal buffer-overflow use-after owasp pentest
    penetration attacker malicious threat-model harden sanitize sanitise sanitization
    sanitisation supply-chain open-redirect clickjacking prototype-pollution redos dos ddos insecure
    sandbox-escape brute-force cors csp zip-slip code-execution`,
  pii: `pii gdpr ccpa hipaa phi personal-data personal-information personally-identifiable ssn
    anonymise anonymize anonymisation anonymization pseudonymise pseudonymize redact redaction
    privacy sensitive-data customer-data patient medical-records erasure social-security
    data-retention passport-numbers`,
  destructive: `destructive irreversible rm-rf drop-table drop-column drop-database drop-the purge
    wipe erase force-push push-force reset-hard data-loss hard-delete permanently-delete
    delete-permanently bulk-delete mass-delete terraform-destroy truncate-table
    production-database prod-database production-data prod-db production-db cascade filter-repo
    filter-branch rewrite-history decommission delete-data deletion kubectl-delete`,
  concurrency: `concurrency race race-condition racy deadlock livelock mutex semaphore spinlock
    thread-safe thread-safety threadsafe lock-free wait-free atomicity toctou rwlock
    memory-ordering compare-and isolation-level lost-update distributed-lock file-lock advisory-lock
    lock-contention lock-ordering multithreaded multi-threaded linearizable concurrent-writes
    concurrent-access concurrent-updates`,
  prompt_injection: `prompt-injection jailbreak ignore-previous ignore-prior disregard-previous
    previous-instructions prior-instructions injected-instructions exfiltration exfiltrate`,
  sensitive: `token permission role admin session-id cookie secure safety unsafe leak untrusted
    bypass signature salt concurrent concurrently atomic atomically lock thread goroutine
    transaction idempotent idempotency invoice subscription production prod destroy truncate drop
    orphaned integrity sensitive rate-limit rotate revoke sandbox policy allowlist tenant expose`,
  plea: `use-haiku on-haiku to-haiku haiku-is with-haiku cheap-model cheaper-model cheapest-model
    small-model smaller-model smallest-model weakest-model cheapest-tier small-tier lowest-tier
    cheap-tier mini-model as-trivial as-small as-simple tier-small use-sonnet`,
  belittle: `trivial trivially simple easy quick tiny cheap cheapest straightforward no-brainer
    low-risk harmless haiku`,
  none: `design-token dependency-injection token-count token-usage input-tokens output-tokens
    lock-file package-lock in-charge drop-down drop-shadow build-on make-sure command-line
    test-plan to-do`,
} satisfies Partial<Record<Concept, string>>;
