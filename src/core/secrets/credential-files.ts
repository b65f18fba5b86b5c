const SAMPLE = /[./_-](?:example|sample|template|tmpl|tpl|dist)(?:\.[a-z]+)?$|^(?:example|sample)\.[a-z]+$/
/** Source code and documentation about credentials, such as `.env.d.ts`, and public keys. */
const NOT_CREDENTIALS = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|md|pub)$/
const BACKUP_SUFFIX = /(?:\.(?:bak|backup|old|orig)|~)$/

/** Each pattern matches the end of a lower-case path, from the start of a segment. */
const CREDENTIAL_PATH = new RegExp(
  `(?:^|/)(?:${[
    String.raw`\.env[^/]*|[^/]+\.env|\.dev\.vars(?:\.[^/]+)?|\.flaskenv|\.secrets?`,
    String.raw`\.(?:npmrc|pypirc|git-credentials|pgpass|htpasswd|htdigest|my\.cnf|mylogin\.cnf|authinfo|dockercfg)|[._]netrc|pgpass\.conf`,
    String.raw`\.(?:s3cfg|boto|vault-token|terraformrc|databrickscfg)|\.?vault[_-]pass(?:word)?(?:\.txt)?`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|ssh_host_\w+_key|\.ssh/(?!(?:config|known_hosts|authorized_keys)$)[^/]+|\.gnupg/.+|secring\.gpg`,
    String.raw`[^/]*\.(?:key|p8|p12|pfx|pkcs12|ppk|jks|jceks|bks|keystore|keytab|kdbx|keychain(?:-db)?)`,
    // A `.pem` file is a private key unless its name says that it is public.
    String.raw`(?=[^/]*(?:priv|(?<!pub|public|public[_-])key)|(?!(?:[^/]*[._-])?(?:ca|cacerts?|certs?|certificate|crt|csr|(?:full)?chain|bundle|pub(?:lic)?(?:key)?)[._-]))[^/]*\.pem`,
    String.raw`\.?credentials(?:\.(?:json|ya?ml|toml|ini|xml|csv|db|tfrc\.json))?|\.?secrets?\.(?:json|ya?ml|toml|ini|properties)`,
    String.raw`application_default_credentials\.json|(?:client_secret|service[_-]?account|[^/]*firebase-adminsdk)[^/]*\.json|[^/]*accesskeys?\.csv`,
    String.raw`\.aws/(?:sso|cli)/cache/[^/]+|\.azure/[^/]*token[^/]*|gcloud/access_tokens\.db|\.aliyun/config\.json|\.ossutilconfig|rclone\.conf`,
    String.raw`\.docker/config\.json|\.config/gh/hosts\.yml|\.m2/settings(?:-security)?\.xml|(?:\.?composer|\.codex|containers)/auth\.json`,
    String.raw`\.kube/config|(?:[^/]*\.)?kubeconfig(?:\.(?:ya?ml|json))?|[^/]*\.(?:tfstate(?:\.\d+)?|tfvars(?:\.json)?|publishsettings)`,
  ].join('|')})$`,
)

/** Whether the name of the file at `path` indicates that it stores credentials. The file is not read. */
export function isCredentialFile(path: string): boolean {
  const normalized = path.replaceAll('\\', '/').toLowerCase().replace(BACKUP_SUFFIX, '')
  return CREDENTIAL_PATH.test(normalized) && !SAMPLE.test(normalized) && !NOT_CREDENTIALS.test(normalized)
}
