/** The English message templates, by code. The page labels are in page/. */
export declare const EN: {
    'agent.timed-out': ({ seconds }: {
        seconds: number;
    }) => string;
    'agent.failed': ({ cause }: {
        cause: string;
    }) => string;
    'agent.invalid-input': string;
    'agent.unknown-hook': ({ names }: {
        names: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'agent.masked': string;
    'agent.not-masked': string;
    'agent.long-context': ({ length, max }: {
        length: number;
        max: number;
    }) => string;
    'agent.tag-typo': ({ word, tag }: {
        word: string;
        tag: string;
    }) => string;
    'agent.approval': ({ rule, location }: {
        rule: string;
        location: string;
    }) => string;
    'agent.cannot-ask': ({ subject, rule, location }: {
        subject: string;
        rule: string;
        location: string;
    }) => string;
    'agent.rules-not-recorded': string;
    'claude-code.prompt-failed': ({ cause }: {
        cause: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'claude-code.plugin-disabled': ({ id }: {
        id: string;
    }) => string;
    'claude-code.hooks-disabled': ({ file }: {
        file: string;
    }) => string;
    'codex.not-started': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'codex.hooks-untrusted': ({ events }: {
        events: string[];
    }) => string;
    'codex.hooks-disabled': ({ events }: {
        events: string[];
    }) => string;
    'codex.feature-disabled': ({ file, key }: {
        file: string;
        key: string;
    }) => string;
    'codex.not-strict-json': string;
    'codex.unknown-key': ({ key }: {
        key: string;
    }) => string;
    'codex.hooks-moved': string;
    'help.usage': ({ program }: {
        program: string;
    }) => string;
    'help.command-usage': ({ line }: {
        line: string;
    }) => string;
    'help.every-command': string;
    'help.start': ({ program }: {
        program: string;
    }) => string;
    'help.subject-snippets': string;
    'help.subject-terms': string;
    'help.subject-rules': string;
    'help.subject-session': string;
    'help.subject-sharing': string;
    'help.subject-files': string;
    'help.steno': string;
    'help.remember': string;
    'help.expand': string;
    'help.preview': string;
    'help.list': string;
    'help.search': string;
    'help.add': string;
    'help.remove': string;
    'help.pause': string;
    'help.resume': string;
    'help.term-list': string;
    'help.term-show': string;
    'help.term-add': string;
    'help.term-remove': string;
    'help.term-mute': string;
    'help.term-unmute': string;
    'help.term-use': string;
    'help.mute': string;
    'help.unmute': string;
    'help.rule-list': string;
    'help.rule-add': string;
    'help.rule-remove': string;
    'help.review': string;
    'help.review-accept': string;
    'help.review-skip': string;
    'help.import': string;
    'help.check': string;
    'help.paths': string;
    'help.init': string;
    'option.json': string;
    'option.help': string;
    'option.session': string;
    'option.alias': string;
    'option.var': string;
    'option.library': string;
    'option.project-library': string;
    'option.limit': string;
    'option.description': string;
    'option.prepend': string;
    'option.append': string;
    'option.stdin': string;
    'option.project-glossary': string;
    'option.glossary': string;
    'option.project-rules': string;
    'option.local': string;
    'option.global': string;
    'option.from': ({ tools }: {
        tools: string[];
    }) => string;
    'option.import-library': string;
    'option.import-project': string;
    'option.dry-run': string;
    'option.dir': string;
    'option.lang': string;
    'usage.see-help': ({ command }: {
        command: string;
    }) => string;
    'usage.no-command': ({ word, near }: {
        word: string;
        near: string[];
    }) => string;
    'usage.needs-subcommand': ({ group, names }: {
        group: string;
        names: string[];
    }) => string;
    'usage.no-option': ({ option }: {
        option: string;
    }) => string;
    'usage.takes-no-value': ({ option }: {
        option: string;
    }) => string;
    'usage.needs-value': ({ option }: {
        option: string;
    }) => string;
    'usage.missing': ({ name, missing }: {
        name: string;
        missing: string;
    }) => string;
    'usage.missing-in-shell': ({ name, missing }: {
        name: string;
        missing: string;
    }) => string;
    'usage.extra': ({ name, extra }: {
        name: string;
        extra: string;
    }) => string;
    'usage.extra-alternative': ({ name, extra, alternative }: {
        name: string;
        extra: string;
        alternative: string;
    }) => string;
    'usage.var': ({ pair }: {
        pair: string;
    }) => string;
    'usage.body-twice': string;
    'usage.not-both': ({ first, second }: {
        first: string;
        second: string;
    }) => string;
    'usage.stdin-not-utf8': string;
    'usage.no-stdin': string;
    'arguments.shape': ({ cause, shape }: {
        cause: string;
        shape: string[];
    }) => string;
    'arguments.unknown': ({ name, meant }: {
        name: string;
        meant: string;
    }) => string;
    'check.clean': ({ snippets, terms }: {
        snippets: number;
        terms: number;
    }) => string;
    'check.failed': ({ errors, problems }: {
        errors: number;
        problems: number;
    }) => string;
    'paths.directory': ({ path }: {
        path: string;
    }) => string;
    'paths.root': ({ path }: {
        path: string;
    }) => string;
    'paths.settings': ({ path }: {
        path: string;
    }) => string;
    'paths.libraries': string;
    'paths.glossaries': string;
    'paths.none': string;
    'paths.not-loaded': string;
    'paths.library': ({ name, snippets }: {
        name: string;
        snippets: number;
    }) => string;
    'paths.terms': ({ terms }: {
        terms: number;
    }) => string;
    'paths.elsewhere': string;
    'origin.config': string;
    'origin.environment': string;
    'origin.project': string;
    'origin.personal': string;
    'init.wrote': ({ file }: {
        file: string;
    }) => string;
    'init.wrote-library': ({ file, example }: {
        file: string;
        example: string;
    }) => string;
    'init.renewed': ({ file, tags }: {
        file: string;
        tags: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'init.not-renewed': ({ cause }: {
        cause: string;
    }) => string;
    'init.exists': ({ file }: {
        file: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'init.not-loaded': ({ file }: {
        file: string;
    }) => string;
    'import.found-snippets': ({ path, tool, count }: {
        path: string;
        tool: string;
        count: number;
    }) => string;
    'import.found-terms': ({ path, tool, count }: {
        path: string;
        tool: string;
        count: number;
    }) => string;
    'import.how-to-take': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'import.nothing-found': string;
    'import.report-renamed': ({ name, why }: {
        name: string;
        why: string;
    }) => string;
    'import.report-changed': ({ name, why }: {
        name: string;
        why: string;
    }) => string;
    'import.report-skipped': ({ name, why }: {
        name: string;
        why: string;
    }) => string;
    'import.added-snippets': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.added-terms': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.would-add-snippets': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.would-add-terms': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.nothing-added': string;
    'import.known': ({ count }: {
        count: number;
    }) => string;
    'import.failed': string;
    'import.applies-with': ({ file }: {
        file: string;
    }) => string;
    'import.terms-not-read-back': ({ source, file }: {
        source: string;
        file: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'page.gone': ({ name }: {
        name: string;
    }) => string;
    'page.no-file': string;
    'page.bad-name': ({ name }: {
        name: string;
    }) => string;
    'page.exists': ({ file }: {
        file: string;
    }) => string;
    'page.no-workspace': string;
    'page.no-session': string;
    'page.no-operation': string;
    'chat.read-as-options': ({ options }: {
        options: string;
    }) => string;
    'chat.cut-short': string;
    'notice.more': ({ count }: {
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'notice.glossary': ({ names }: {
        names: string[];
    }) => string;
    'notice.rule': string;
    'notice.failed': ({ cause }: {
        cause: string;
    }) => string;
    'notice.sent-as-typed': ({ cause }: {
        cause: string;
    }) => string;
    'permit.ask': ({ summary, file, text }: {
        summary: string;
        file: string;
        text: string;
    }) => string;
    'permit.read-only': ({ file }: {
        file: string;
    }) => string;
    'permit.rejected': ({ file }: {
        file: string;
    }) => string;
    'permit.unanswered': ({ file }: {
        file: string;
    }) => string;
    'tool.needs-term': string;
    'tool.mute-takes-no-term': ({ action }: {
        action: string;
    }) => string;
    'tool.rewritten': ({ name }: {
        name: string;
    }) => string;
    problem: ({ problem }: {
        problem: string;
    }) => string;
    'import.on-line': ({ line }: {
        line: number;
    }) => string;
    'page.no-provider': ({ provider, providers }: {
        provider: string;
        providers: string[];
    }) => string;
    'paths.features': string;
    'paths.tested-dsh': ({ version }: {
        version: string;
    }) => string;
    'feature.rejected': ({ description, cause }: {
        description: string;
        cause: string;
    }) => string;
    'feature.shell': string;
    'feature.no-shell': string;
    'feature.files': string;
    'feature.no-files': string;
    'feature.history': string;
    'feature.no-history': string;
    'feature.workspaces': string;
    'feature.no-workspaces': string;
    'feature.commands': string;
    'feature.no-commands': string;
    'feature.tools': string;
    'feature.no-tools': string;
    'feature.model': string;
    'feature.no-model': string;
    'feature.permissions': string;
    'feature.no-permissions': string;
    'feature.approvals': string;
    'feature.no-approvals': string;
    'feature.questions': string;
    'feature.no-questions': string;
    'feature.skills': string;
    'feature.no-skills': string;
    'feature.page': string;
    'feature.no-page': string;
    'option.strict': string;
    'check.failed-strict': ({ errors, problems }: {
        errors: number;
        problems: number;
    }) => string;
    'check.nothing': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'check.nothing-in': ({ path }: {
        path: string;
    }) => string;
    'paths.files': ({ count }: {
        count: number;
    }) => string;
    'connect.help': string;
    'connect.help-disconnect': string;
    'connect.needs-terminal': string;
    'connect.unknown-agent': ({ name, similarId, ids }: {
        name: string;
        similarId: string;
        ids: string[];
    }) => string;
    'connect.created': ({ file }: {
        file: string;
    }) => string;
    'connect.changed': ({ file }: {
        file: string;
    }) => string;
    'connect.deleted': ({ file }: {
        file: string;
    }) => string;
    'connect.unchanged': string;
    'connect.external-file': string;
    'connect.restart': ({ title }: {
        title: string;
    }) => string;
    'connect.disconnected': ({ title }: {
        title: string;
    }) => string;
    'connect.not-found': ({ title }: {
        title: string;
    }) => string;
    'connect.install-agent': ({ title }: {
        title: string;
    }) => string;
    'connect.state-connected': ({ title }: {
        id: string;
        title: string;
    }) => string;
    'connect.state-disconnected': ({ id, title }: {
        id: string;
        title: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'connect.state-outdated': ({ id, title }: {
        id: string;
        title: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'connect.state-awaiting-approval': ({ title }: {
        id: string;
        title: string;
    }) => string;
    'connect.state-disabled': ({ title }: {
        id: string;
        title: string;
    }) => string;
    'connect.state-unknown': ({ title }: {
        id: string;
        title: string;
    }) => string;
    'connect.expected-object': ({ key }: {
        key: string;
    }) => string;
    'connect.expected-array': ({ key }: {
        key: string;
    }) => string;
    'diff.staged': string;
    'diff.worktree': string;
    'diff.branch': string;
    'diff.since': ({ name, base }: {
        name: string;
    } & {
        base: string;
    }) => string;
    'diff.summary': (counts: {
        name: string;
    } & {
        count: number;
        omittedCount: number;
        truncatedCount: number;
    }) => string;
    'diff.no-changes': ({ name }: {
        name: string;
    }) => string;
    'diff.no-repository': ({ name }: {
        name: string;
    }) => string;
    'diff.no-base': ({ name }: {
        name: string;
    }) => string;
    'diff.truncated': ({ name, max, paths, count }: {
        name: string;
    } & {
        max: number;
        paths: string[];
        count: number;
    }) => string;
    'diff.too-many-files': ({ max }: {
        max: number;
    }) => string;
    'diff.unknown-base': ({ base, similar }: {
        base: string;
        similar: string;
    }) => string;
    'diff.no-merge-base': ({ base }: {
        base: string;
    }) => string;
    'diff.unsafe-setting': ({ key }: {
        key: string;
    }) => string;
    'diff.git-failed': ({ cause }: {
        cause: string;
    }) => string;
    'enforce.no-rule': string;
    'enforce.wrong-file': string;
    'enforce.blocked': ({ subject, rule, location }: {
        subject: string;
        rule: string;
        location: string;
    }) => string;
    'enforce.unanswered': ({ subject, rule, location }: {
        subject: string;
        rule: string;
        location: string;
    }) => string;
    'enforce.failed': ({ cause }: {
        cause: string;
    }) => string;
    'enforce.inactive': ({ problem }: {
        problem: string;
    }) => string;
    'enforce.card-command': string;
    'enforce.card-write': string;
    'enforce.card-rule': string;
    'enforce.card-no': string;
    'enforce.card-yes': string;
    'enforce.help-allow': string;
    'enforce.none': string;
    'enforce.list-row': ({ id, subject, rule }: {
        id: number;
        subject: string;
        rule: string;
    }) => string;
    'enforce.list-hint': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'enforce.allowed': ({ subject }: {
        subject: string;
    }) => string;
    'enforce.not-found': ({ id }: {
        id: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'enforce.needs-chat': string;
    'file.not-utf8': string;
    'file.unreadable': ({ cause }: {
        cause: string;
    }) => string;
    'file.code-fence': string;
    'file.left-alone': ({ cause }: {
        cause: string;
    }) => string;
    'file.no-permission': ({ cause }: {
        cause: string;
    }) => string;
    'file.link-loop': ({ cause }: {
        cause: string;
    }) => string;
    'file.long-path': ({ cause }: {
        cause: string;
    }) => string;
    'file.gone': ({ cause }: {
        cause: string;
    }) => string;
    'file.busy': ({ cause }: {
        cause: string;
    }) => string;
    'file.too-many-open': ({ cause }: {
        cause: string;
    }) => string;
    'file.disk-error': ({ cause }: {
        cause: string;
    }) => string;
    'file.not-ordinary': string;
    'file.too-large': string;
    'file.dangling': string;
    'file.outside-project': ({ setting }: {
        setting: string;
    }) => string;
    'file.unset-variable': ({ name }: {
        name: string;
    }) => string;
    'file.listed-missing': ({ list }: {
        list: string;
    }) => string;
    'file.last-good-copy': ({ problem }: {
        problem: string;
    }) => string;
    'rule-text.secret': string;
    'rule-text.empty': string;
    'rule-text.too-long': ({ max }: {
        max: number;
    }) => string;
    'rule-file.marker-shares-line': string;
    'rule-file.second-start': ({ line }: {
        line: number;
    }) => string;
    'rule-file.no-start': string;
    'rule-file.no-end': ({ owner }: {
        owner: string;
    }) => string;
    'rule-file.unclosed': string;
    'rule-file.not-read-back': string;
    'file.copy': ({ original }: {
        original: string;
    }) => string;
    'file.copy-not-loaded': ({ original }: {
        original: string;
    }) => string;
    'file.txt-ending': ({ meant }: {
        meant: string;
    }) => string;
    'file.more-problems': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-lines': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-values': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-entries': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-aliases': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-marks': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-fields': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-workspaces': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-letters': ({ max }: {
        max: number;
    }) => string;
    'file.too-many-variables': ({ max }: {
        max: number;
    }) => string;
    'glossary.bad-name': ({ name, max }: {
        name: string;
        max: number;
    }) => string;
    'glossary.no-meaning': ({ name }: {
        name: string;
    }) => string;
    'glossary.duplicate': ({ name, line }: {
        name: string;
        line: number;
    }) => string;
    'glossary.no-terms': string;
    'glossary.terms-read': ({ names, more }: {
        names: string[];
        more: number;
    }) => string;
    'glossary.whole-names': ({ name, count }: {
        name: string;
        count: number;
    }) => string;
    'glossary.read-as-prose': ({ name }: {
        name: string;
    }) => string;
    'glossary.read-as-section': ({ name }: {
        name: string;
    }) => string;
    'glossary.read-as-label': ({ name }: {
        name: string;
    }) => string;
    'glossary.read-as-maintenance': ({ name }: {
        name: string;
    }) => string;
    'glossary.more-skipped': ({ count }: {
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'glossary.no-column': ({ name, key }: {
        name: string;
        key: string;
    }) => string;
    'glossary.group-is-term': ({ name }: {
        name: string;
    }) => string;
    'glossary.no-heading': string;
    'glossary.misspelt-header': ({ key }: {
        key: string;
    }) => string;
    'glossary.repeated-field': ({ key, name }: {
        key: string;
        name: string;
    }) => string;
    'glossary.misspelt-field': ({ key, intended }: {
        key: string;
        intended: string;
    }) => string;
    'glossary.unknown-status': ({ value, name, statuses }: {
        value: string;
        name: string;
        statuses: string[];
    }) => string;
    'glossary.not-yes-or-no': ({ value }: {
        value: string;
    }) => string;
    'glossary.not-field': string;
    'glossary.save-no-meaning': ({ name }: {
        name: string;
    }) => string;
    'glossary.edit-term': ({ name }: {
        name: string;
    }) => string;
    'glossary.edit-removal': ({ name }: {
        name: string;
    }) => string;
    'glossary.edit-header': string;
    'glossary.same-meaning': ({ name, at }: {
        name: string;
        at: string;
    }) => string;
    'glossary.other-meaning': ({ name, at }: {
        name: string;
        at: string;
    }) => string;
    'glossary.name-clash': ({ name, other, at }: {
        name: string;
        other: string;
        at: string;
    }) => string;
    'glossary.alias-clash': ({ name, other, at }: {
        name: string;
        other: string;
        at: string;
    }) => string;
    'glossary.near-name': ({ name, other, at }: {
        name: string;
        other: string;
        at: string;
    }) => string;
    'glossary.partial-workspace': ({ value, cwd }: {
        value: string;
        cwd: string;
    }) => string;
    'glossary.unused-field': ({ key }: {
        key: string;
    }) => string;
    'pattern.empty': string;
    'pattern.too-complex': ({ pattern }: {
        pattern: string;
    }) => string;
    'pattern.unclosed-brace': ({ pattern }: {
        pattern: string;
    }) => string;
    'pattern.bad-path': ({ pattern }: {
        pattern: string;
    }) => string;
    'pattern.bad-command': ({ pattern, character }: {
        pattern: string;
    } & {
        character: string;
    }) => string;
    'pattern.no-program': ({ pattern }: {
        pattern: string;
    }) => string;
    'pattern.bad-kind': ({ kinds }: {
        kinds: string[];
    }) => string;
    'habits.help': string;
    'habits.needs-dsh': string;
    'habits.no-model': string;
    'habits.ask-others': ({ tools }: {
        tools: string[];
    }) => string;
    'habits.listing': string;
    'habits.reading': ({ done, total }: {
        done: number;
        total: number;
    }) => string;
    'habits.reading-file': ({ file }: {
        file: string;
    }) => string;
    'habits.asking': ({ model }: {
        model: string;
    }) => string;
    'habits.bad-sessions': ({ count }: {
        count: number;
    }) => string;
    'habits.no-list': ({ cause }: {
        cause: string;
    }) => string;
    'habits.bad-lines': ({ count, tool }: {
        count: number;
        tool: string;
    }) => string;
    'habits.too-large': ({ max }: {
        max: number;
    }) => string;
    'habits.too-few-days': ({ days, min }: {
        days: number;
        min: number;
    }) => string;
    'habits.ask-send': ({ count, size, days, provider, model, }: {
        count: number;
        size: number;
        days: number;
        provider: string;
        model: string;
    }) => string;
    'habits.ask-on-card': ({ ask }: {
        ask: string;
    }) => string;
    'habits.not-sent': string;
    'habits.stopped': string;
    'habits.digest-gone': string;
    'habits.call-failed': ({ cause }: {
        cause: string;
    }) => string;
    'habits.bad-answer': string;
    'habits.none': string;
    'habits.found': ({ count }: {
        count: number;
    }) => string;
    'habits.elsewhere': ({ root }: {
        root: string;
    }) => string;
    'habits.some-elsewhere': ({ root }: {
        root: string;
    }) => string;
    'write.changed': ({ file }: {
        file: string;
    }) => string;
    'write.too-large': string;
    'write.dead-link': string;
    'write.host-failed': ({ cause }: {
        cause: string;
    }) => string;
    'write.failed': ({ cause }: {
        cause: string;
    }) => string;
    'write.state-failed': ({ cause }: {
        cause: string;
    }) => string;
    'state.not-json': ({ file, backup }: {
        file: string;
        backup: string;
    }) => string;
    'state.invalid-rows': ({ file, backup, paths, count, }: {
        file: string;
        backup: string;
        paths: string[];
        count: number;
    }) => string;
    'write.keeps-changing': string;
    'write.locked': ({ lock }: {
        lock: string;
    }) => string;
    'undo.done': ({ summary, files }: {
        summary: string;
        files: string[];
    }) => string;
    'redo.done': ({ summary, files }: {
        summary: string;
        files: string[];
    }) => string;
    'undo.not-applied': ({ summary, files }: {
        summary: string;
        files: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'redo.already-applied': ({ summary, files }: {
        summary: string;
        files: string[];
    }) => string;
    'undo.nothing': string;
    'redo.nothing': string;
    'undo.unknown': ({ number }: {
        number: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'undo.not-a-number': ({ word }: {
        word: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'undo.list-or-number': string;
    'undo.already': ({ number }: {
        number: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'redo.already': ({ number }: {
        number: number;
    }) => string;
    'undo.stale': string;
    'undo.overlap': ({ summary }: {
        summary: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'undo.no-copy': ({ summary }: {
        summary: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'undo.deleted': ({ summary }: {
        summary: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'redo.overlap': ({ summary }: {
        summary: string;
    }) => string;
    'undo.damaged': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'undo.list-empty': string;
    'undo.row': ({ number, summary, files, time }: {
        number: number;
        summary: string;
        files: string[];
        time: string;
    }) => string;
    'undo.row-undone': ({ number, summary, files, time, }: {
        number: number;
        summary: string;
        files: string[];
        time: string;
    }) => string;
    'undo.help': string;
    'undo.help-list': string;
    'redo.help': string;
    'import.include-as-text': ({ name }: {
        name: string;
    }) => string;
    'import.fixed-default': ({ name }: {
        name: string;
    }) => string;
    'import.dollar-in-code': ({ written }: {
        written: string;
    }) => string;
    'import.dollar-as-text': ({ written }: {
        written: string;
    }) => string;
    'import.dollar-as-argument': ({ written, place, name }: {
        written: string;
        place: number;
        name: string;
    }) => string;
    'import.argument-unused': ({ position, name }: {
        position: number;
        name: string;
    }) => string;
    'import.field-constraints': ({ name, keys }: {
        name: string;
        keys: string[];
    }) => string;
    'import.field-name': ({ name }: {
        name: string;
    }) => string;
    'import.bad-fields': string;
    'import.bad-template': string;
    'import.template-as-text': ({ expression }: {
        expression: string;
    }) => string;
    'import.template-loop': ({ name }: {
        name: string;
    }) => string;
    'import.dropped-settings': ({ keys }: {
        keys: string[];
    }) => string;
    'import.not-contextive': string;
    'import.not-followed': string;
    'import.context-paths': string;
    'import.context-extras': string;
    'import.image': string;
    'import.variables-too-long': ({ max }: {
        max: number;
    }) => string;
    'import.cursor': string;
    'import.form-choices': ({ name, choices }: {
        name: string;
        choices: string[];
    }) => string;
    'import.variable-loop': ({ max }: {
        max: number;
    }) => string;
    'import.missing-match': ({ trigger }: {
        trigger: string;
    }) => string;
    'import.variable-type': ({ name, type }: {
        name: string;
        type: string;
    }) => string;
    'import.regex': ({ regex }: {
        regex: string;
    }) => string;
    'import.no-trigger': string;
    'import.case': string;
    'import.not-espanso': string;
    'import.several-documents': string;
    'import.shell-as-text': string;
    'import.inject': string;
    'import.too-many-files': ({ folder, max }: {
        folder: string;
        max: number;
    }) => string;
    'import.outside-project': string;
    'import.too-much-text': ({ max }: {
        max: number;
    }) => string;
    'import.unused-glossary': ({ count, path }: {
        count: number;
        path: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'import.bad-csv': string;
    'import.no-columns': string;
    'import.missing-path': ({ path }: {
        path: string;
    }) => string;
    'import.which-tool': ({ path, tools }: {
        path: string;
        tools: string[];
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'import.unknown-tool': (_: unknown, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'import.escaped-include': ({ written }: {
        written: string;
    }) => string;
    'import.no-text': string;
    'import.braces': string;
    'import.alias-not-added': ({ tag }: {
        tag: string;
    }) => string;
    'import.same-name': ({ tag }: {
        tag: string;
    }) => string;
    'import.illegal-tag': ({ tag }: {
        tag: string;
    }) => string;
    'import.tag-taken': ({ tag, wanted }: {
        tag: string;
        wanted: string;
    }) => string;
    'import.no-definition': string;
    'import.bad-term-name': string;
    'import.alias-taken': ({ alias }: {
        alias: string;
    }) => string;
    'import.term-exists': ({ alias }: {
        alias: string;
    }) => string;
    'import.term-marks': ({ name }: {
        name: string;
    }) => string;
    'import.term-taken': ({ name }: {
        name: string;
    }) => string;
    'import.aliases-split': ({ list }: {
        list: string;
    }) => string;
    'import.file-mentions': ({ paths }: {
        paths: string[];
    }) => string;
    'import.file-attached': ({ file }: {
        file: string;
    }) => string;
    'import.skill': ({ skill }: {
        skill: string;
    }) => string;
    'import.runs-command': ({ name }: {
        name: string;
    }) => string;
    'import.runs-script': ({ name }: {
        name: string;
    }) => string;
    'import.other-shell': ({ shell }: {
        shell: string;
    }) => string;
    'import.command-needs-tool': ({ command, variable }: {
        command: string;
        variable: string;
    }) => string;
    'import.command-value': ({ command }: {
        command: string;
    }) => string;
    'import.commands-added': ({ tag }: {
        tag: string;
    }) => string;
    'import.commands-listed': string;
    'import.commands-allowed': string;
    'import.commands-changed': string;
    'import.bad-vars': ({ vars, choices, command }: {
        vars: number;
        choices: number;
        command: number;
    }) => string;
    'import.argument-attached': ({ name }: {
        name: string;
    }) => string;
    'import.editor-variable': ({ written, name }: {
        written: string;
        name: string;
    }) => string;
    'import.editor-references': ({ references }: {
        references: string[];
    }) => string;
    'import.open-brace': string;
    'import.bad-toml': string;
    'import.not-gemini': string;
    'import.no-prompt-columns': string;
    'import.dropped-columns': ({ keys }: {
        keys: string[];
    }) => string;
    'import.extra-cells': string;
    'import.entry-runs': string;
    'import.tag-taken-as-written': ({ tag, wanted }: {
        tag: string;
        wanted: string;
    }) => string;
    'import.document': string;
    'import.other-markdown': string;
    'import.other-tool': (_: unknown, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'import.other-kind': string;
    'import.empty-file': string;
    'import.terms-or-rules': string;
    'import.cause-skipped': ({ count, example, why }: {
        count: number;
        example: string;
        why: string;
    }) => string;
    'import.cause-renamed': ({ count, example, why }: {
        count: number;
        example: string;
        why: string;
    }) => string;
    'import.cause-changed': ({ count, example, why }: {
        count: number;
        example: string;
        why: string;
    }) => string;
    'import.more-causes': ({ count }: {
        count: number;
    }) => string;
    'import.see-verbose': string;
    'import.commands-counted': ({ count }: {
        count: number;
    }) => string;
    'import.option-allow-commands': string;
    'import.option-verbose': string;
    'import.updated': ({ tag }: {
        tag: string;
    }) => string;
    'import.edited': ({ tag }: {
        tag: string;
    }) => string;
    'import.unrecorded': ({ tag }: {
        tag: string;
    }) => string;
    'import.commands-differ': ({ tag }: {
        tag: string;
    }) => string;
    'import.not-writable': ({ tag }: {
        tag: string;
    }) => string;
    'import.updated-snippets': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.would-update-snippets': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.term-updated': ({ name }: {
        name: string;
    }) => string;
    'import.term-edited': ({ name }: {
        name: string;
    }) => string;
    'import.updated-terms': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.would-update-terms': ({ file, count }: {
        file: string;
        count: number;
    }) => string;
    'import.kept': ({ count }: {
        count: number;
    }) => string;
    'import.option-personal': string;
    'import.project-or-personal': (_: unknown, { selectAdvice }: import("../reader.ts").Reader) => string;
    'import.library-full': ({ file, count, max }: {
        file: string;
        count: number;
        max: number;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'library.save-no-text': ({ tag }: {
        tag: string;
    }) => string;
    'name.start': ({ name, what }: {
        name: string;
        what: 'tag' | 'alias';
    }) => string;
    'name.characters': ({ name, what }: {
        name: string;
        what: 'tag' | 'alias';
    }) => string;
    'name.length': ({ name, what }: {
        name: string;
        what: 'tag' | 'alias';
    }) => string;
    'yaml.merge-too-deep': ({ max }: {
        max: number;
    }) => string;
    'yaml.misspelt-key': ({ key, intended }: {
        key: string;
        intended: string;
    }) => string;
    'yaml.comma-in-value': ({ text }: {
        text: string;
    }) => string;
    'yaml.unknown-key': ({ key, keys }: {
        key: string;
        keys: string[];
    }) => string;
    'yaml.invalid': ({ fault }: {
        fault: string;
    }) => string;
    'yaml.unknown-anchor': ({ text }: {
        text: string;
    }) => string;
    'yaml.too-large': string;
    'yaml.control-character': string;
    'yaml.closing-bracket': string;
    'yaml.title': ({ title }: {
        title: string;
    }) => string;
    'yaml.wide-indent': string;
    'yaml.unclosed': string;
    'yaml.text-as-syntax': ({ key }: {
        key: string;
    }) => string;
    'yaml.layout': string;
    'yaml.escape': string;
    'yaml.comma': string;
    'yaml.too-deep': string;
    'library.not-library': string;
    'library.second-document': string;
    'library.repeated-key': ({ key }: {
        key: string;
    }) => string;
    'library.no-entries': string;
    'library.entries-not-list': string;
    'library.duplicate-tag': ({ tag, line }: {
        tag: string;
        line: number;
    }) => string;
    'library.entry-no-keys': string;
    'library.entry-repeated-key': ({ key }: {
        key: string;
    }) => string;
    'library.entry-no-tag': string;
    'library.bad-tag': ({ fault }: {
        fault: string;
    }) => string;
    'library.bad-text': ({ tag, fault }: {
        tag: string;
        fault: string;
    }) => string;
    'library.no-body': ({ tag }: {
        tag: string;
    }) => string;
    'library.lost-anchor': ({ key, tag, text }: {
        key: string;
        tag: string;
        text: string;
    }) => string;
    'library.lost-brackets': ({ key, tag }: {
        key: string;
        tag: string;
    }) => string;
    'library.lost-comment': ({ key, tag }: {
        key: string;
        tag: string;
    }) => string;
    'library.text-is-list': ({ key }: {
        key: string;
    }) => string;
    'library.text-has-brace': ({ key }: {
        key: string;
    }) => string;
    'library.text-has-colon': ({ key }: {
        key: string;
    }) => string;
    'library.text-has-type': ({ type, key }: {
        type: string;
        key: string;
    }) => string;
    'library.field-ignored': ({ key, fault }: {
        key: string;
        fault: string;
    }) => string;
    'library.alias-not-name': ({ tag }: {
        tag: string;
    }) => string;
    'library.bad-alias': ({ fault }: {
        fault: string;
    }) => string;
    'library.edit-reference': ({ name }: {
        name: string;
    }) => string;
    'library.edit-not-portable': ({ tag }: {
        tag: string;
    }) => string;
    'library.edit-layout': string;
    'library.edit-shared': ({ anchor, line }: {
        anchor: string;
        line: number;
    }) => string;
    'library.hash-as-text': ({ word }: {
        word: string;
    }) => string;
    'library.hash-as-comment': ({ word }: {
        word: string;
    }) => string;
    'library.shadowed': ({ name, tag, file, line }: {
        name: string;
        tag: string;
        file: string;
        line: number;
    }) => string;
    'library.comment-in-text': ({ tag, key }: {
        tag: string;
        key: string;
    }) => string;
    'library.escape-in-text': ({ tag, key, escape }: {
        tag: string;
        key: string;
        escape: string;
    }) => string;
    'vars.not-mapping': string;
    'vars.bad-name': ({ name, max }: {
        name: string;
        max: number;
    }) => string;
    'vars.same-name': ({ name, other }: {
        name: string;
        other: string;
    }) => string;
    'vars.too-many': ({ max }: {
        max: number;
    }) => string;
    'vars.no-keys': ({ name }: {
        name: string;
    }) => string;
    'vars.bad-diff': ({ text, scopes }: {
        text: string;
        scopes: string[];
    }) => string;
    'vars.bad-exclude': ({ name, max }: {
        name: string;
        max: number;
    }) => string;
    'vars.two-kinds': ({ name, kind, second }: {
        name: string;
        kind: string;
        second: string;
    }) => string;
    'vars.repeated-key': ({ name, key }: {
        name: string;
        key: string;
    }) => string;
    'vars.unknown-key': ({ name, key, keys }: {
        name: string;
        key: string;
        keys: string[];
    }) => string;
    'vars.loose-text': ({ name, text }: {
        name: string;
        text: string;
    }) => string;
    'vars.text-is-list': ({ key }: {
        key: string;
    }) => string;
    'vars.cut-at-hash': ({ key }: {
        key: string;
    }) => string;
    'vars.empty': ({ key }: {
        key: string;
    }) => string;
    'vars.escape': ({ key }: {
        key: string;
    }) => string;
    'vars.one-line': ({ key }: {
        key: string;
    }) => string;
    'vars.joined-lines': ({ key }: {
        key: string;
    }) => string;
    'vars.curly-quotes': ({ key }: {
        key: string;
    }) => string;
    'vars.too-long': ({ key, length, max }: {
        key: string;
        length: number;
        max: number;
    }) => string;
    'vars.placeholder-in-command': ({ name, variable }: {
        name: string;
        variable: string;
    }) => string;
    'vars.bad-flag': ({ text }: {
        text: string;
    }) => string;
    'vars.bad-trailing': ({ text }: {
        text: string;
    }) => string;
    'vars.bad-timeout': ({ text, max }: {
        text: string;
        max: number;
    }) => string;
    'vars.bad-choices': ({ name }: {
        name: string;
    }) => string;
    'vars.same-choice': ({ name, label }: {
        name: string;
        label: string;
    }) => string;
    'vars.too-many-choices': ({ name, max }: {
        name: string;
        max: number;
    }) => string;
    'vars.unpaired': ({ tag, marker }: {
        tag: string;
        marker: string;
    }) => string;
    'vars.unused': ({ tag, name }: {
        tag: string;
        name: string;
    }) => string;
    'library.comment-removed': ({ comment }: {
        comment: string;
    }) => string;
    'vars.removed-unused': ({ tag, names }: {
        tag: string;
        names: string[];
    }) => string;
    'vars.default-no-choice': ({ tag, name, value, choices, }: {
        tag: string;
        name: string;
        value: string;
        choices: string[];
    }) => string;
    'vars.no-effect': ({ tag, name, key }: {
        tag: string;
        name: string;
        key: string;
    }) => string;
    'vars.model-changes': ({ tag }: {
        tag: string;
    }) => string;
    'vars.model-includes': ({ tag }: {
        tag: string;
    }) => string;
    'vars.quote-value': ({ key }: {
        key: string;
    }) => string;
    'library.matter-unclosed': string;
    'library.matter-no-keys': string;
    'library.matter-misplaced': string;
    'library.foreign-arguments': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'library.markdown-one-tag': ({ tag }: {
        tag: string;
    }) => string;
    'live.stand-in-run': ({ what }: {
        what: string;
    }) => string;
    'live.stand-in-file': ({ what }: {
        what: string;
    }) => string;
    'live.stand-in-skill': ({ what }: {
        what: string;
    }) => string;
    'live.stand-in-diff': ({ what }: {
        what: string;
    }) => string;
    'live.line': ({ line }: {
        line: number;
    }) => string;
    'live.masked': ({ what, count, locations }: {
        what: string;
    } & {
        count: number;
        locations: string[];
    }) => string;
    'live.timed-out': ({ what, seconds }: {
        what: string;
    } & {
        seconds: number;
    }) => string;
    'live.stopped': ({ what }: {
        what: string;
    }) => string;
    'live.failed': ({ what, cause }: {
        what: string;
    } & {
        cause: string;
    }) => string;
    'live.not-text': ({ what }: {
        what: string;
    }) => string;
    'live.no-file': ({ what }: {
        what: string;
    }) => string;
    'live.outside-project': ({ what }: {
        what: string;
    }) => string;
    'live.no-skill': ({ what }: {
        what: string;
    }) => string;
    'live.skill-needs-dsh': ({ what }: {
        what: string;
    }) => string;
    'live.no-service': ({ name }: {
        name: string;
    }) => string;
    'live.not-allowed': ({ what }: {
        what: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'live.input-failed': ({ what }: {
        what: string;
    }) => string;
    'live.too-many': ({ what, max }: {
        what: string;
    } & {
        max: number;
    }) => string;
    'live.cut': ({ what, max }: {
        what: string;
    } & {
        max: number;
    }) => string;
    'live.card-question': string;
    'live.card-run': string;
    'live.card-file': string;
    'live.card-diff': string;
    'live.card-no': string;
    'live.card-yes': string;
    'live.card-yes-means': string;
    'live.session-not-loaded': string;
    'live.message-not-waiting': string;
    'live.allowed': string;
    'live.not-in-place': string;
    'live.link-outside': ({ what }: {
        what: string;
    }) => string;
    'opencode.prompt-failed': ({ cause }: {
        cause: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'opencode.check-failed': ({ cause }: {
        cause: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'did.sync': ({ names }: {
        names: string[];
    }) => string;
    'did.pack-rules': ({ name }: {
        name: string;
    }) => string;
    'pack.fetching': ({ name, source }: {
        name: string;
        source: string;
    }) => string;
    'pack.bad-url': ({ url }: {
        url: string;
    }) => string;
    'pack.bad-ref': ({ ref }: {
        ref: string;
    }) => string;
    'pack.bad-folder': ({ folder }: {
        folder: string;
    }) => string;
    'pack.credentials': ({ source }: {
        source: string;
    }) => string;
    'pack.no-git': string;
    'pack.git-failed': ({ said }: {
        said: string;
    }) => string;
    'pack.interrupted': string;
    'pack.stalled': ({ seconds }: {
        seconds: number;
    }) => string;
    'pack.too-large': string;
    'pack.no-default-branch': string;
    'pack.no-ref': ({ ref }: {
        ref: string;
    }) => string;
    'pack.no-commit': ({ commit }: {
        commit: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'pack.no-folder': ({ folder, commit }: {
        folder: string;
        commit: string;
    }) => string;
    'pack.not-stored': ({ cause }: {
        cause: string;
    }) => string;
    'pack.skipped': ({ name, count, paths }: {
        name: string;
        count: number;
        paths: string[];
    }) => string;
    'pack.not-replaced': ({ name, from }: {
        name: string;
        from: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'pack.state-lock-conflict': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'pack.state-rules-pending': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'pack.state-commands-pending': ({ name, count }: {
        name: string;
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'pack-tags.not-fetched': ({ tags, pack }: {
        tags: string[];
        pack: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'pack-tags.lock-conflict': ({ tags, pack }: {
        tags: string[];
        pack: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'pack-tags.untrusted': ({ tags }: {
        tags: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'pack-tags.unknown': ({ tags, pack }: {
        tags: string[];
        pack: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'lock.conflict': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'lock.damaged': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'lock.newer': string;
    'lock.bad-pin': ({ source }: {
        source: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'lock.twice': ({ source }: {
        source: string;
    }) => string;
    'lock.link': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'pack-rules.markers': string;
    'pack-rules.edited': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'pack-rules.too-long': ({ size }: {
        size: number;
    }) => string;
    'pack-rules.section-removed': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'pack-rules.left': ({ name, file, line }: {
        name: string;
        file: string;
        line: number;
    }) => string;
    'pack-rules.orphaned': ({ name }: {
        name: string;
    }) => string;
    'pack-rules.ask': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'pack-rules.ask-remove': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'pack-rules.written': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'pack-rules.removed': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'pack-rules.waiting': ({ name, file }: {
        name: string;
        file: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'confirm.yes': string;
    'confirm.no': string;
    'confirm.prompt': ({ question }: {
        question: string;
    }) => string;
    'sync.help': string;
    'sync.help-update': string;
    'sync.help-dry-run': string;
    'sync.help-yes': string;
    'sync.help-rules': string;
    'sync.none': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'sync.unknown': ({ name, names }: {
        name: string;
        names: string[];
    }) => string;
    'sync.current': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.fetched': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.pinned': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.updated': ({ name, from, commit }: {
        name: string;
        from: string;
        commit: string;
    }) => string;
    'sync.ask-update': ({ name, from, commit }: {
        name: string;
        from: string;
        commit: string;
    }) => string;
    'sync.ask-lock': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.would-update': ({ name, from, commit }: {
        name: string;
        from: string;
        commit: string;
    }) => string;
    'sync.would-lock': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.not-updated': ({ name, commit }: {
        name: string;
        commit: string;
    }) => string;
    'sync.summary': string;
    'sync.truncated': ({ shownCount, lineCount }: {
        shownCount: number;
        lineCount: number;
    }) => string;
    'sync.shadows': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'sync.shadowed': ({ names }: {
        names: string[];
    }) => string;
    'sync.failed': ({ name, cause }: {
        name: string;
        cause: string;
    }) => string;
    'sync.untrusted': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'sync.rules-failed': ({ name, cause }: {
        name: string;
        cause: string;
    }) => string;
    'sync.incomplete': ({ names }: {
        names: string[];
    }) => string;
    'sync.not-compared': ({ name }: {
        name: string;
    }) => string;
    'sync.no-changes': string;
    'sync.snippets': string;
    'sync.skills': string;
    'sync.terms': string;
    'sync.rules': string;
    'sync.commands': string;
    'sync.more': ({ count }: {
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'sync.help-verbose': string;
    'pack-rules.same-name': ({ name }: {
        name: string;
    }) => string;
    'sync.unsound': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'pin.help': string;
    'pin.help-unpin': string;
    'pin.done': ({ name }: {
        name: string;
    }) => string;
    'pin.ended': ({ name }: {
        name: string;
    }) => string;
    'pin.none': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'pin.not-pinned': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'pin.too-many': ({ max }: {
        max: number;
    }) => string;
    'pin.too-long': ({ tag, max }: {
        tag: string;
        max: number;
    }) => string;
    'pin.runs': ({ tag }: {
        tag: string;
    }) => string;
    'pin.has-diff': ({ tag }: {
        tag: string;
    }) => string;
    'pin.not-allowed': ({ tag }: {
        tag: string;
    }) => string;
    'pin.gone': ({ tag }: {
        tag: string;
    }) => string;
    'pin.in-no-file': string;
    'pin.notice': ({ names }: {
        names: string[];
    }) => string;
    'did.add-rule-import': string;
    'rule-import.help-fix': string;
    'rule-import.missing': ({ agent, ruleFile, importLine, name }: {
        agent: string;
        ruleFile: string;
        name: string;
    } & {
        importLine: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule-import.unchecked': ({ agent, ruleFile, name, cause }: {
        agent: string;
        ruleFile: string;
        name: string;
    } & {
        cause: string;
    }) => string;
    'rule-import.invalid-path': string;
    'rule-import.added': ({ file, importLine }: {
        file: string;
        importLine: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule-import.after-outcome': ({ outcome, notices }: {
        outcome: string;
        notices: string[];
    }) => string;
    'option.rule-paths': string;
    'option.deny-command': string;
    'option.ask-command': string;
    'option.deny-write': string;
    'option.ask-write': string;
    'option.no-guards': string;
    'option.no-paths': string;
    'option.test-write': string;
    'help.rule-test': string;
    'usage.rule-unquoted': ({ option }: {
        option: string;
    }) => string;
    'usage.rule-test-input': string;
    'rule-test.denied': ({ rule, guard, location }: {
        rule: string;
        guard: string;
        location: string;
    }) => string;
    'rule-test.asked': ({ rule, guard, location }: {
        rule: string;
        guard: string;
        location: string;
    }) => string;
    'rule-test.allowed': string;
    'rule-test.stopped': string;
    'rule.guards': ({ guards }: {
        guards: string[];
    }) => string;
    'rule.paths': ({ paths }: {
        paths: string[];
    }) => string;
    'rule.mode-always': string;
    'rule.mode-description': string;
    'rule.manual-label': string;
    'rule.source-label': ({ name }: {
        name: string;
    }) => string;
    'rule.file-read-only': ({ file }: {
        file: string;
    }) => string;
    'rule.file-without-paths': ({ file }: {
        file: string;
    }) => string;
    'rule.guards-kept': ({ guards }: {
        guards: string[];
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'rule.guards-removed': ({ guards }: {
        guards: string[];
    }) => string;
    'rule.paths-with-guard': (_: unknown, { selectAdvice }: import("../reader.ts").Reader) => string;
    'rule.paths-with-local': string;
    'rule.known-without-paths': ({ file }: {
        file: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'rule-card.enforce': string;
    'rule-card.do-not-enforce': string;
    'rule-card.set-paths': string;
    'rule-card.ask-paths': string;
    'rule.saved': ({ rule, file }: {
        rule: string;
        file: string;
    }) => string;
    'rule.moved': ({ rule, file }: {
        rule: string;
        file: string;
    }) => string;
    'rule.known': ({ file }: {
        file: string;
    }) => string;
    'rule.known-from-pack': ({ file, name }: {
        file: string;
        name: string;
    }) => string;
    'rule.pack-label': ({ name }: {
        name: string;
    }) => string;
    'rule.pack-read-only': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule.pack-missing': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule.pack-outdated': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule.pack-edited': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule.removed': ({ rule, file }: {
        rule: string;
        file: string;
    }) => string;
    'rule.similar': ({ rule }: {
        rule: string;
    }) => string;
    'rule.not-ignored': string;
    'rule.not-found': ({ rule }: {
        rule: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'rule.ambiguous': ({ rule, numbers }: {
        rule: string;
        numbers: number[];
    }) => string;
    'rule.none': string;
    'rule.no-project': string;
    'rule.link-changed': ({ file }: {
        file: string;
    }) => string;
    'rule.link-outside': ({ target }: {
        target: string;
    }) => string;
    'rule.over-budget': ({ size }: {
        size: number;
    }) => string;
    'rule.read-only': ({ file }: {
        file: string;
    }) => string;
    'rule.session-not-loaded': string;
    'scope.project': string;
    'scope.local': string;
    'scope.global': string;
    'outcome.saved': ({ detail }: {
        detail: string;
    }) => string;
    'outcome.known': ({ detail }: {
        detail: string;
    }) => string;
    'outcome.refused': ({ detail }: {
        detail: string;
    }) => string;
    'outcome.pinned': string;
    'outcome.skipped': string;
    'outcome.unanswered': ({ command }: {
        command: string;
    }) => string;
    'outcome.secret': string;
    'suggestion.none': string;
    'suggestion.rule': ({ number, scope, text }: {
        number: number;
        name: string;
        scope: string;
        text: string;
    }) => string;
    'suggestion.term': ({ number, name, scope, text }: {
        number: number;
        name: string;
        scope: string;
        text: string;
    }) => string;
    'suggestion.snippet': ({ number, name, scope, text }: {
        number: number;
        name: string;
        scope: string;
        text: string;
    }) => string;
    'suggestion.with-days': ({ line, days }: {
        line: string;
        days: number;
    }) => string;
    'suggestion.how-to-answer': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'suggestion.not-waiting': ({ suggestion }: {
        suggestion: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'suggestion.skipped': ({ text }: {
        text: string;
    }) => string;
    'suggestion.not-there': ({ scope, number, scopes }: {
        scope: string;
        number: number;
        scopes: string[];
    }) => string;
    'suggestion.skipped-since': string;
    'outcome.secret-logged': string;
    'outcome.doubt': ({ program }: {
        program: string;
    }) => string;
    'outcome.doubt-logged': ({ program }: {
        program: string;
    }) => string;
    'secret.doubt': ({ values }: {
        values: string[];
    }) => string;
    'secret.use-option': string;
    'option.not-secret': string;
    'outcome.editing': string;
    'outcome.masked': ({ outcome }: {
        outcome: string;
    }) => string;
    'secret.ask-mask': string;
    'secret.mask': string;
    'secret.send-as-typed': string;
    'help.rule-edit': string;
    'rule.edited': ({ previous, rule, file }: {
        previous: string;
        rule: string;
        file: string;
    }) => string;
    'rule.edit-nothing': (_: unknown, { selectAdvice }: import("../reader.ts").Reader) => string;
    'rule.tag-refused': ({ reason }: {
        reason: string;
    }) => string;
    'rule.tag-not-static': ({ tags }: {
        tags: string[];
    }) => string;
    'rule.tag-untrusted': ({ tag }: {
        tag: string;
    }) => string;
    'rule.tag-secret': ({ tags }: {
        tags: string[];
    }) => string;
    'rule.similar-in-file': ({ rule, file }: {
        rule: string;
        file: string;
    }) => string;
    'rule.similar-pinned': ({ rule }: {
        rule: string;
    }) => string;
    'rule.pinned-already': string;
    'suggestion.no-similar-rule': string;
    'option.replace': string;
    'scoped-rule.unclosed': string;
    'scoped-rule.no-paths': string;
    'scoped-rule.too-many-globs': ({ max }: {
        max: number;
    }) => string;
    'scoped-rule.bad-link': string;
    'scoped-rule.not-found': ({ file }: {
        file: string;
    }) => string;
    'scoped-rule.read-only': ({ file }: {
        file: string;
    }) => string;
    'scoped-rule.not-a-snippet': ({ file }: {
        file: string;
    }) => string;
    'scoped-rule.injected': ({ names }: {
        names: string[];
    }) => string;
    'scoped-rule.ended': ({ names }: {
        names: string[];
    }) => string;
    'scoped-rule.omitted': ({ names, count, max }: {
        names: string[];
        count: number;
        max: number;
    }) => string;
    'scoped-rule.pack-heading': string;
    'value.missing': ({ key }: {
        key: string;
    }) => string;
    'value.no-provider': ({ provider, providers }: {
        provider: string;
        providers: string[];
    }) => string;
    'value.empty': ({ key }: {
        key: string;
    }) => string;
    'value.quoted': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.unquoted': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.too-small': ({ key, min, got }: {
        key: string;
        min: number;
        got: string;
    }) => string;
    'value.too-large': ({ key, max, got }: {
        key: string;
        max: number;
        got: string;
    }) => string;
    'value.too-long': ({ key, length, max }: {
        key: string;
        length: number;
        max: number;
    }) => string;
    'value.too-many': ({ key, count, max }: {
        key: string;
        count: number;
        max: number;
    }) => string;
    'value.not-whole': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.not-number': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.not-text': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.not-boolean': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.not-list': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.not-object': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'value.no-object': string;
    'value.not-choice': ({ key, got, choices }: {
        key: string;
        got: string;
        choices: string[];
    }) => string;
    'value.invalid': ({ key, got }: {
        key: string;
        got: string;
    }) => string;
    'config.invalid': ({ fault }: {
        fault: string;
    }) => string;
    'config.dotted-key': ({ name, group, key }: {
        name: string;
        group: string;
        key: string;
    }) => string;
    'config.misspelt-key': ({ name, intended }: {
        name: string;
        intended: string;
    }) => string;
    'config.unknown-key': ({ name, keys }: {
        name: string;
        keys: string[];
    }) => string;
    'json.invalid': ({ fault }: {
        fault: string;
    }) => string;
    'json.symbol': string;
    'json.key': string;
    'json.value': string;
    'json.colon': string;
    'json.comma': string;
    'json.unclosed': string;
    'json.extra': string;
    'json.number': string;
    'json.escape': string;
    'json.not-object': string;
    'config.repeated-key': ({ key }: {
        key: string;
    }) => string;
    'config.bad-value': ({ fault, key }: {
        fault: string;
        key: string;
    }) => string;
    'config.edit-repeated-key': ({ key }: {
        key: string;
    }) => string;
    'skill.bad-link': string;
    'skill.cannot-remove': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'skill.duplicate': ({ file }: {
        file: string;
    }) => string;
    'skill.renamed': ({ tag }: {
        tag: string;
    }) => string;
    'skill.no-description': string;
    'skill.imported': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'skill.no-file-modes': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'plugin.bad-manifest': string;
    'plugin.path-outside': ({ path }: {
        path: string;
    }) => string;
    'plugin.missing-path': ({ path }: {
        path: string;
    }) => string;
    'plugin.remote': string;
    'plugin.inline-command': string;
    'plugin.agents': ({ plugin }: {
        plugin: string;
    }) => string;
    'plugin.hooks': ({ plugin }: {
        plugin: string;
    }) => string;
    'plugin.mcp-servers': ({ plugin }: {
        plugin: string;
    }) => string;
    'expand.loop': ({ name, loop }: {
        name: string;
        loop: string[];
    }) => string;
    'expand.max-depth': ({ name, maxDepth }: {
        name: string;
        maxDepth: number;
    }) => string;
    'expand.max-expansions': ({ name, maxExpansions }: {
        name: string;
        maxExpansions: number;
    }) => string;
    'expand.max-characters': ({ name, maxExpandedChars }: {
        name: string;
        maxExpandedChars: number;
    }) => string;
    'expand.stray-bracket': ({ name }: {
        name: string;
    }) => string;
    'expand.missing': ({ names, example }: {
        names: string[];
        example: string;
    }) => string;
    'expand.held-back': ({ tags }: {
        tags: import("../../core/snippets/expansion.ts").SuppressedTag[];
    }) => string;
    'snippet.created': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'snippet.updated': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'snippet.unchanged': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'snippet.placeholders': ({ names }: {
        names: string[];
    }) => string;
    'snippet.removed': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'snippet.now-gives': ({ tag, place }: {
        tag: string;
        place: string;
    }) => string;
    'snippet.included-by': ({ tag, others }: {
        tag: string;
        others: string[];
    }) => string;
    'snippet.includes-updated': ({ others }: {
        others: string[];
    }) => string;
    'snippet.empty': ({ tag }: {
        tag: string;
    }) => string;
    'snippet.tag-is-alias': ({ tag, holder }: {
        tag: string;
        holder: string;
    }) => string;
    'snippet.remove-alias': ({ tag, holder }: {
        tag: string;
        holder: string;
    }) => string;
    'snippet.taken': ({ tag, file }: {
        tag: string;
        file: string;
    }) => string;
    'snippet.elsewhere': ({ tag, file, other }: {
        tag: string;
        file: string;
        other: string;
    }) => string;
    'snippet.not-found': ({ tag, near }: {
        tag: string;
        near: string[];
    }) => string;
    'snippet.projects-own': ({ name, file }: {
        name: string;
        file: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'snippet.shadowed': ({ name, tag, place }: {
        name: string;
        tag: string;
        place: string;
    }) => string;
    'snippet.shadows': ({ name, place }: {
        name: string;
        place: string;
    }) => string;
    'snippet.shadowed-name': ({ name }: {
        name: string;
    }) => string;
    'snippet.loop': ({ tags }: {
        tags: string[];
    }) => string;
    'snippet.near-miss': ({ word, tag, meant }: {
        word: string;
        tag: string;
        meant: string;
    }) => string;
    'snippet.spaced-name': ({ name, tag }: {
        name: string;
        tag: string;
    }) => string;
    'snippet.draft-not-savable': string;
    'snippet.none': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'snippet.no-match': string;
    'target.no-library': ({ name, names }: {
        name: string;
        names: string[];
    }) => string;
    'target.no-project': ({ folder }: {
        folder: string;
    }) => string;
    'target.not-projects': ({ name }: {
        name: string;
    }) => string;
    'target.ambiguous': ({ name, files }: {
        name: string;
        files: string[];
    }) => string;
    'target.windows-name': ({ name }: {
        name: string;
    }) => string;
    'target.not-loaded': ({ file, places, setting }: {
        file: string;
        places: string[];
        setting: string;
    }) => string;
    'target.read-only': ({ file }: {
        file: string;
    }) => string;
    'snippet.body-elsewhere': ({ tag, place }: {
        tag: string;
        place: string;
    }) => string;
    'snippet.aliases-dropped': ({ names }: {
        names: string[];
    }) => string;
    'expand.no-such-choice': ({ name, value, choices }: {
        name: string;
        value: string;
        choices: string[];
    }) => string;
    'snippet.unknown-include': ({ word, tag }: {
        word: string;
        tag: string;
    }) => string;
    'did.create-snippet': ({ tag }: {
        tag: string;
    }) => string;
    'did.edit-snippet': ({ tag }: {
        tag: string;
    }) => string;
    'did.rename-snippet': ({ oldTag, tag }: {
        oldTag: string;
        tag: string;
    }) => string;
    'did.create-term': ({ name }: {
        name: string;
    }) => string;
    'did.edit-term': ({ name }: {
        name: string;
    }) => string;
    'did.rename-term': ({ oldName, name }: {
        oldName: string;
        name: string;
    }) => string;
    'did.create-glossary': ({ name }: {
        name: string;
    }) => string;
    'did.edit-glossary': ({ name }: {
        name: string;
    }) => string;
    'did.rename-glossary': ({ oldName, name }: {
        oldName: string;
        name: string;
    }) => string;
    'did.add-rule': ({ rule }: {
        rule: string;
    }) => string;
    'did.edit-rule': ({ oldRule, rule }: {
        oldRule: string;
        rule: string;
    }) => string;
    'did.change-option': ({ key, oldValue, newValue }: {
        key: string;
        oldValue: string;
        newValue: string;
    }) => string;
    'did.add-option-items': ({ key, items }: {
        key: string;
        items: string;
    }) => string;
    'did.remove-option-items': ({ key, items }: {
        key: string;
        items: string;
    }) => string;
    'did.save-snippet': ({ tag }: {
        tag: string;
    }) => string;
    'did.move-snippet': ({ tag }: {
        tag: string;
    }) => string;
    'did.remove-snippet': ({ tag }: {
        tag: string;
    }) => string;
    'did.create-library': ({ name }: {
        name: string;
    }) => string;
    'did.save-term': ({ name }: {
        name: string;
    }) => string;
    'did.remove-term': ({ name }: {
        name: string;
    }) => string;
    'did.mute-term': ({ name }: {
        name: string;
    }) => string;
    'did.unmute-term': ({ name }: {
        name: string;
    }) => string;
    'did.set-up-glossary': ({ name }: {
        name: string;
    }) => string;
    'did.save-rule': ({ rule }: {
        rule: string;
    }) => string;
    'did.move-rule': ({ rule }: {
        rule: string;
    }) => string;
    'did.remove-rule': ({ rule }: {
        rule: string;
    }) => string;
    'did.edit-source': string;
    'did.set-option': ({ key }: {
        key: string;
    }) => string;
    'did.reset-option': ({ key }: {
        key: string;
    }) => string;
    'did.reset-options': string;
    'did.init': string;
    'did.renew-starters': string;
    'did.import': ({ tools }: {
        tools: string;
    }) => string;
    'did.other': ({ text }: {
        text: string;
    }) => string;
    'did.undo': ({ summary }: {
        summary: string;
    }) => string;
    'did.redo': ({ summary }: {
        summary: string;
    }) => string;
    'option.on': string;
    'option.off': string;
    'option.unset': string;
    'option.list': ({ items }: {
        items: string[];
    }) => string;
    'option.term-fields': ({ ids }: {
        ids: string[];
    }) => string;
    'term.created': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'term.updated': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'term.unchanged': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'term.removed': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'term.not-found': ({ name, near }: {
        name: string;
        near: string[];
    }) => string;
    'term.projects-own': ({ name, file }: {
        name: string;
        file: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'term.taken': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'term.name-length': ({ length, limit }: {
        length: number;
        limit: number;
    }) => string;
    'term.bad-key': ({ key }: {
        key: string;
    }) => string;
    'term.bad-status': ({ value, statuses }: {
        value: string;
        statuses: string[];
    }) => string;
    'term.not-here': ({ file }: {
        file: string;
    }) => string;
    'term.none': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'term.look-up-only': ({ names }: {
        names: string;
    }) => string;
    'term.names-muted': ({ names }: {
        names: string;
    }) => string;
    'term.muted': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'term.unmuted': ({ name }: {
        name: string;
    }) => string;
    'term.session-muted': string;
    'term.general-reserved': string;
    'layer.project': string;
    'layer.task': string;
    'layer.general': string;
    'switch.paused': string;
    'switch.resumed': string;
    'switch.muted': string;
    'switch.unmuted': string;
    'switch.follow': ({ glossary }: {
        glossary: string;
    }) => string;
    'switch.on': ({ glossary }: {
        glossary: string;
    }) => string;
    'switch.off': ({ glossary }: {
        glossary: string;
    }) => string;
    'switch.no-glossary': ({ name, names }: {
        name: string;
        names: string[];
    }) => string;
    'switch.no-session': (_: unknown, { selectAdvice }: import("../reader.ts").Reader) => string;
    'term.is-alias': ({ name, holder }: {
        name: string;
        holder: string;
    }) => string;
    'term.aliases-dropped': ({ names }: {
        names: string[];
    }) => string;
    'help.trust': string;
    'help.untrust': string;
    'option.trust-list': string;
    'option.untrust-approval': string;
    'trust.used': ({ used }: {
        used: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'trust.withheld': ({ withheld }: {
        withheld: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'trust.used-and-withheld': ({ used, withheld }: {
        used: string[];
        withheld: string[];
    }, { program }: import("../reader.ts").Reader) => string;
    'trust.own-unread': string;
    'trust.granted': ({ root }: {
        root: string;
    }) => string;
    'trust.replacing': ({ names }: {
        names: string[];
    }) => string;
    'trust.revoked': ({ root }: {
        root: string;
    }) => string;
    'trust.was-not': ({ root }: {
        root: string;
    }) => string;
    'trust.none': string;
    'trust.list-partial': ({ root }: {
        root: string;
    }) => string;
    'trust.list-personal': ({ root }: {
        root: string;
    }) => string;
    'trust.list-source': ({ source }: {
        source: string;
    }) => string;
    'trust.list-entries': ({ names, count }: {
        names: string[];
        count: number;
    }) => string;
    'trust.list-approval': ({ id, approval, sources }: {
        id: string;
        approval: string;
        sources: string[];
    }) => string;
    'trust.list-hash': ({ id }: {
        id: string;
    }) => string;
    'trust.list-hint': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'trust.no-approval': ({ id }: {
        id: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'trust.one-approval': string;
    'trust.approval-revoked': string;
    'trust.undo-trust': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'trust.undo-untrust': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'trust.undo-earlier': ({ reason, number, summary }: {
        reason: string;
        number: number;
        summary: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'trust.no-folder': ({ root }: {
        root: string;
    }) => string;
    'trust.is-trusted': string;
    'trust.is-untrusted': string;
    'trust.grant': string;
    'trust.revoke': string;
    'trust.settings-unread': ({ problem }: {
        problem: string;
    }) => string;
    'link.into-git': string;
    'link.no-library': string;
    'link.no-glossary': string;
    'link.refused': ({ file }: {
        file: string;
    }) => string;
    'stats.help': string;
    'stats.help-unused': string;
    'stats.since': ({ date }: {
        date: string;
    }) => string;
    'stats.not-started': string;
    'stats.estimates': string;
    'stats.snippets': string;
    'stats.terms': string;
    'stats.rules': string;
    'stats.guards': string;
    'stats.column-uses': string;
    'stats.column-stops': string;
    'stats.column-last-use': string;
    'stats.column-tokens': string;
    'stats.column-total': string;
    'stats.earlier': string;
    'stats.project': string;
    'stats.muted': string;
    'stats.included': ({ tag }: {
        tag: string;
    }) => string;
    'stats.external': string;
    'stats.lookup-only': string;
    'stats.enforced': string;
    'stats.over-budget': string;
    'stats.live-values': string;
    'stats.more': ({ count }: {
        count: number;
    }) => string;
    'stats.unused-count': ({ count }: {
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'stats.skills': ({ count, tokens }: {
        count: number;
        tokens: number;
    }) => string;
    'stats.no-entries': string;
    'stats.none-unused': string;
    'stats.instructions': ({ tokens }: {
        tokens: number;
    }) => string;
    'stats.file-summary': ({ tokens, isOverBudget }: {
        tokens: number;
        isOverBudget: boolean;
    }) => string;
    'stats.cost': ({ tokens, hasLiveValues }: {
        tokens: number;
        hasLiveValues: boolean;
    }) => string;
    'stats.used-summary': (row: {
        uses: number;
        date: string;
        cost: string;
        totalTokens: number;
    }) => string;
    'stats.earlier-summary': ({ cost }: {
        cost: string;
    }) => string;
    'stats.uncounted-summary': ({ reason, cost }: {
        reason: string;
        cost: string;
    }) => string;
    'stats.unused-summary': ({ cost }: {
        cost: string;
    }) => string;
    'stats.guard-summary': ({ uses, date }: {
        uses: number;
        date: string;
    }) => string;
    'help.use': string;
    'help.unuse': string;
    'option.use-project': string;
    'option.use-name': string;
    'option.use-allow-commands': string;
    'option.use-verbose': string;
    'option.unuse-project': string;
    'did.use': ({ name }: {
        name: string;
    }) => string;
    'did.unuse': ({ name }: {
        name: string;
    }) => string;
    'use.project-key': ({ key, keys }: {
        key: string;
        keys: string[];
    }) => string;
    'use.pack-in-libraries': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'use.too-many': ({ max }: {
        max: number;
    }) => string;
    'use.bad-from': ({ name, format, tools }: {
        name: string;
        format: string;
        tools: string[];
    }) => string;
    'use.not-fetched': ({ name }: {
        name: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'use.not-fetched-untrusted': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.outside-project': ({ name }: {
        name: string;
    }) => string;
    'use.missing': ({ name }: {
        name: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'use.import-only': ({ name }: {
        name: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.cannot-remove': ({ name, source, file }: {
        name: string;
        source: string;
        file: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.cannot-remove-from-pack': ({ name, source }: {
        name: string;
        source: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.copy-has-commands': ({ tag, source }: {
        tag: string;
        source: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.own-copy': ({ name, source }: {
        name: string;
        source: string;
    }) => string;
    'use.project-copy': ({ name, source }: {
        name: string;
        source: string;
    }) => string;
    'use.copy-needs-project': ({ name, source, option }: {
        name: string;
        source: string;
        option: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'use.documentation': string;
    'use.copy-shadowed': ({ tag, own }: {
        tag: string;
        own: string;
    }) => string;
    'use.copy-omits-aliases': ({ names }: {
        names: string[];
    }) => string;
    'use.already-read': ({ path }: {
        path: string;
    }) => string;
    'use.not-in-project': ({ path }: {
        path: string;
    }, { selectAdvice }: import("../reader.ts").Reader) => string;
    'use.bad-name': ({ name }: {
        name: string;
    }) => string;
    'use.name-taken': ({ name }: {
        name: string;
    }) => string;
    'use.not-read': ({ file }: {
        file: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.nothing-there': ({ path }: {
        path: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'use.in-project-folder': ({ source }: {
        source: string;
    }) => string;
    'use.no-source': ({ name, names }: {
        name: string;
        names: string[];
    }) => string;
    'use.shadowed': ({ count, names }: {
        count: number;
        names: string[];
    }) => string;
    'use.overlaps': ({ name, count, tag }: {
        name: string;
        count: number;
        tag: string;
    }) => string;
    'use.everywhere': ({ name }: {
        name: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'use.yaml-below': string;
    'use.other-kind': ({ tool }: {
        tool: string;
    }) => string;
    'use.other-file': string;
    'use.holds': ({ snippets, skills, terms, rules, }: {
        snippets: number;
        skills: number;
        terms: number;
        rules: number;
    }) => string;
    'use.state-untrusted': string;
    'use.state-not-fetched': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'use.state-missing': string;
    'use.in-use': string;
    'use.none': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'use.could-use': string;
    'use.commands-wait': ({ name, count }: {
        name: string;
        count: number;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.added': ({ name, file, holds }: {
        name: string;
        file: string;
        holds: string;
    }) => string;
    'use.was-used': ({ name, file, holds }: {
        name: string;
        file: string;
        holds: string;
    }) => string;
    'use.try': ({ tag }: {
        tag: string;
    }) => string;
    'use.try-pack': ({ tag }: {
        tag: string;
    }, { program }: import("../reader.ts").Reader) => string;
    'use.removed': ({ name, file }: {
        name: string;
        file: string;
    }) => string;
    'use.rules-wait': (_: unknown, { program }: import("../reader.ts").Reader) => string;
    'use.not-allowed': ({ what, name }: {
        what: string;
        name: string;
    }, { program, selectAdvice }: import("../reader.ts").Reader) => string;
    'var-field.invalid': ({ number, name, field, reason, }: {
        number: number;
        name: string;
        field: keyof import("../../core/snippets/vars.ts").SnippetVar;
        reason: string;
    }) => string;
    'var-field.empty': string;
    'var-field.bad-name': ({ max }: {
        max: number;
    }) => string;
    'var-field.same-name': ({ name }: {
        name: string;
    }) => string;
    'var-field.var-count': ({ max }: {
        max: number;
    }) => string;
    'var-field.too-long': ({ max }: {
        max: number;
    }) => string;
    'var-field.control-character': string;
    'var-field.choice-count': ({ max }: {
        max: number;
    }) => string;
    'var-field.no-label': string;
    'var-field.same-choice': ({ label }: {
        label: string;
    }) => string;
    'var-field.bad-exclude': ({ max }: {
        max: number;
    }) => string;
    'var-field.bad-timeout': ({ max }: {
        max: number;
    }) => string;
    __proto__: null;
};
