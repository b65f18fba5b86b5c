import { type LocalizedMessage } from '../i18n/message.ts';
/** The latest dsh version on which the full test suite was run. */
export declare const TESTED_DSH_VERSION = "0.4.1-alpha.2";
declare const FEATURE_CODES: {
    readonly commands: {
        readonly present: 'feature.commands';
        readonly absent: 'feature.no-commands';
    };
    readonly tools: {
        readonly present: 'feature.tools';
        readonly absent: 'feature.no-tools';
    };
    readonly model: {
        readonly present: 'feature.model';
        readonly absent: 'feature.no-model';
    };
    readonly permissions: {
        readonly present: 'feature.permissions';
        readonly absent: 'feature.no-permissions';
    };
    readonly shell: {
        readonly present: 'feature.shell';
        readonly absent: 'feature.no-shell';
    };
    readonly files: {
        readonly present: 'feature.files';
        readonly absent: 'feature.no-files';
    };
    readonly approvals: {
        readonly present: 'feature.approvals';
        readonly absent: 'feature.no-approvals';
    };
    readonly questions: {
        readonly present: 'feature.questions';
        readonly absent: 'feature.no-questions';
    };
    readonly skills: {
        readonly present: 'feature.skills';
        readonly absent: 'feature.no-skills';
    };
    readonly history: {
        readonly present: 'feature.history';
        readonly absent: 'feature.no-history';
    };
    readonly workspaces: {
        readonly present: 'feature.workspaces';
        readonly absent: 'feature.no-workspaces';
    };
    readonly page: {
        readonly present: 'feature.page';
        readonly absent: 'feature.no-page';
    };
};
/** A dsh service that Steno uses. */
export interface HostFeature {
    name: keyof typeof FEATURE_CODES;
    present: boolean;
    /** Whether its absence produces a warning. */
    expected: boolean;
    /** dsh's error message, if it has the service and rejected Steno's registration. */
    cause?: string;
}
/** Describes what `feature` provides, or what is unavailable without it. */
export declare function describeFeature({ name, present: isPresent, cause }: HostFeature): LocalizedMessage;
/** Describes each feature that is expected and missing. */
export declare function describeMissingFeatures(features: readonly HostFeature[]): LocalizedMessage[];
export {};
