/** Stores the starters version that each library was migrated to, by real path. */
export declare class StarterMigrationStore {
    private readonly file;
    constructor(home: string);
    isMigrated(library: string): boolean;
    markMigrated(paths: readonly string[]): Promise<void>;
}
