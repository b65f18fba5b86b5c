/** Finds each `#` or `＃` that precedes a letter and is not attached to the previous character. */
export declare class TagStartFinder {
    private readonly text;
    private asciiHashOffset;
    private fullWidthHashOffset;
    constructor(text: string);
    /** Returns `text.length` if there is no match. `startOffset` must not decrease between calls. */
    findNext(startOffset: number): number;
}
/** Whether `text` could contain a tag of any library. No library needs to be loaded. */
export declare function mayContainTag(text: string): boolean;
/** The classification of a `#word`. `code` is unfenced code or output, and `text` is any other non-tag. */
export type TagSiteKind = 'tag' | 'code' | 'text';
/** Returns whether one `#word` is in pasted code or output. */
export type PasteTest = () => boolean;
/** Classifies the `#word`s of one text. Offsets must not decrease between calls. */
export interface TagClassifier {
    classifyAt(start: number, end: number): TagSiteKind;
    /** Like `classifyAt`, but may defer the slow choice between `tag` and `code` to a test that can run in any order. */
    classifyLazilyAt(start: number, end: number): TagSiteKind | PasteTest;
}
/** Classifies the tags of a body, or of one line of a prompt. */
export declare class BodyTagClassifier implements TagClassifier {
    private readonly text;
    private readonly skipCode;
    private codeRegions;
    private braceRegions;
    /** The offsets of the first link target and the first attribute. Earlier tags skip those slow patterns. */
    private readonly firstLinkOffset;
    private readonly firstAttributeOffset;
    private scannedEnd;
    private urlEnd;
    constructor(text: string, skipCode: boolean);
    classifyAt(offset: number): TagSiteKind;
    classifyLazilyAt(offset: number): TagSiteKind;
    private isInUrl;
}
