export interface DetectionCounts {
    /** The number of classifier calls. */
    calls: number;
    suggestions: number;
}
/** Counts the classifier calls of detection, and the suggestions that they produced. */
export declare class DetectionCountStore {
    private readonly file;
    constructor(home: string);
    read(): DetectionCounts;
    recordCall(suggestionCount: number): Promise<void>;
}
