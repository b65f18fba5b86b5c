/** The known fields with their spellings: the English one that Steno writes, the Chinese one, and then synonyms. */
export declare const TERM_FIELD_KEYS: {
    readonly aliases: readonly ['aliases', '别名', 'alias', 'aka', '别称', '別名', '別稱'];
    readonly definition: readonly ['definition', '定义', '定義'];
    readonly 'refers to': readonly ['refers to', '默认指代', 'refersto', '默認指代'];
    readonly boundary: readonly ['boundary', '边界', '邊界'];
    readonly counterexample: readonly ['counterexample', '反例', 'counter example', 'counterexamples'];
    readonly avoid: readonly ['avoid', '避免'];
    readonly status: readonly ['status', '状态', '狀態'];
    readonly note: readonly ['note', '备注', 'notes', '備註'];
    readonly inject: readonly ['inject', '灌注'];
};
export declare const TERM_STATUSES: {
    readonly confirmed: '已确认';
    readonly partial: '部分确认';
    readonly watching: '待观察';
    readonly retired: '已废';
};
/** Maps every spelling of a key to one id. A custom field is its own id. */
export declare function toFieldId(key: string): string;
export declare function isKnownField(id: string): id is keyof typeof TERM_FIELD_KEYS;
export interface TermField {
    id: string;
    /** The raw key. */
    key: string;
    value: string;
}
export interface Term {
    name: string;
    aliases: string[];
    /** In file order, without the aliases. */
    fields: TermField[];
    /** False for a term that can be looked up but is never injected. */
    active: boolean;
    /** The term comes from prose documentation, so its definition may be very long. */
    isProse?: boolean;
    line: number;
}
export declare function getTermField({ fields }: Pick<Term, 'fields'>, id: string): string | undefined;
/** Returns the identity of a name. Case is ignored unless it is all upper case: `IT` and `it` are two terms. */
export declare function toTermKey(name: string): string;
export declare function isUpperCase(name: string): boolean;
/** Parses the status at the start of a value, in either language. */
export declare function parseTermStatus(value: string): string | undefined;
/** A slash separates names in Chinese, or with spaces around it. In `CI/CD` and `读/写分离` it is part of the name. */
export declare function splitAtSlashes(name: string): string[];
export declare function splitAliases(text: string): string[];
/** Strips the emphasis, backticks or quotes around a name. */
export declare function stripNameDelimiters(text: string): string;
export declare const hasChinese: (text: string) => boolean;
