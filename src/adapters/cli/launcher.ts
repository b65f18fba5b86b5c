#!/usr/bin/env node
// The source of `dist/cli.cjs`. The compile cache applies only to files that are loaded after it is enabled, so this
// file must import little, and no message table.
import { createRequire } from 'node:module'
import { resolveDshHome } from '../../store/fs/paths.ts'
import { enablePrivateCompileCache } from './compile-cache.ts'

enablePrivateCompileCache(resolveDshHome())
createRequire(import.meta.url)('./cli-main.cjs')
