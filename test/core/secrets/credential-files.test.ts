import assert from 'node:assert/strict'
import { test } from 'node:test'
import { isCredentialFile } from '../../../src/core/secrets/credential-files.ts'

test('credential files are recognized with either separator and in any case', () => {
  const paths = `.env app/.env.production prod.env .envrc .ENV.Local .npmrc .npmrc.bak C:\\Users\\a\\_netrc .pypirc
    .git-credentials .pgpass .ssh/deploy id_ed25519 tls/server.key privkey.pem server.pem ca-key.pem release.JKS a.p12
    .aws\\credentials service-account-prod.json .docker/config.json .kube/config kubeconfig terraform.tfstate.backup
    prod.tfvars config/secrets.yml`.split(/\s+/)
  assert.deepEqual(
    paths.filter((path) => !isCredentialFile(path)),
    [],
  )
})

test('samples, source files and public keys are not credential files', () => {
  const paths = `.env.example .env.local.sample .env.dist example.env .env.d.ts src/env.ts credentials.ts secrets.py
    credentials/index.ts id_rsa.pub .ssh/known_hosts ca.pem fullchain.pem public_key.pem server.crt kubeconfig.go
    config.json main.tf terraform.tfvars.example docs/secrets.md .env/lib/site.cfg`.split(/\s+/)
  assert.deepEqual(paths.filter(isCredentialFile), [])
})
