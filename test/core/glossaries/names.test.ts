import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseTermNames } from '../../../src/core/glossaries/names.ts'

test('parseTermNames strips markup and extracts aliases', () => {
  for (const [rawName, ...expected] of [
    ['Merge Request (MR)', 'Merge Request', 'MR'],
    ['**API** (Application Programming Interface)', 'API', 'Application Programming Interface'],
    ['**《Batch 批次》**', 'Batch 批次', 'Batch', '批次'],
    ['2.1 灰度（Canary）', '灰度', 'Canary'],
    ['🚀 Deploy {#deploy}', 'Deploy'],
    ['Session (legacy)', 'Session (legacy)'],
    ['Token（已废弃）', 'Token（已废弃）'],
    ['Chain /链', 'Chain /链', 'Chain', '链'],
    ['`__init__`', '__init__'],
    ['CI/CD', 'CI/CD'],
    ['802.11 frame', '802.11 frame'],
    ['Git 仓库', 'Git 仓库'],
    ['802.11 Wi-Fi', '802.11 Wi-Fi'],
    ['Metric（指标）', 'Metric', '指标'],
    ['Prototype（原型）', 'Prototype', '原型'],
    ['Observability（可观测性）', 'Observability', '可观测性'],
    ['IM（即时通讯）', 'IM', '即时通讯'],
    ['Token（可选）', 'Token（可选）'],
    ['Token（待确认）', 'Token（待确认）'],
    ['双因素认证（2FA）', '双因素认证', '2FA'],
    ['协议（v2）', '协议（v2）'],
    ['Two-Factor Auth (2FA)', 'Two-Factor Auth', '2FA'],
    ['Extensible Markup Language (XML)', 'Extensible Markup Language', 'XML'],
    ['Transaction (TX)', 'Transaction', 'TX'],
    ['XSS (Cross-Site Scripting)', 'XSS', 'Cross-Site Scripting'],
    ['Bucket (AWS)', 'Bucket (AWS)'],
  ]) {
    const { name, aliases } = parseTermNames(rawName)
    assert.deepEqual([name, ...aliases], expected)
  }
})
