import type { LocalizedMessage } from '../../i18n/message.ts';
export interface ConnectorContext {
    /** dsh's home directory, which contains Steno's files. */
    home: string;
    userHome: string;
    environment: NodeJS.ProcessEnv;
    /** The absolute paths of Node and of Steno's CLI. An agent's PATH may have neither. */
    cliCommand: readonly [nodePath: string, cliPath: string];
}
export interface ConnectionStatus {
    /** An `outdated` connection needs `connect` again, for example because its `cliCommand` has moved. */
    state: 'connected' | 'disconnected' | 'outdated' | 'awaiting-approval' | 'disabled';
    notes: LocalizedMessage[];
}
export interface ConnectorEdit {
    file: string;
    /** Returns the new text of `file`. `undefined` stands for no file, in both directions. */
    transform(text: string | undefined): string | undefined;
}
export interface ConnectorPlan {
    edits: ConnectorEdit[];
    /** What the user must do next, such as restart the agent. */
    notes: LocalizedMessage[];
}
/** The connectors of a host, and the context for their methods. */
export interface ConnectorAccess {
    connectors: readonly Connector[];
    context: ConnectorContext;
}
/** Connects Steno to one agent. It reads files, and returns its changes as a plan. */
export interface Connector {
    /** The argument of `connect`. */
    id: string;
    title: string;
    /** The name of the agent's executable. */
    program: string;
    getConfigDirectory(context: ConnectorContext): string;
    getStatus(context: ConnectorContext): Promise<ConnectionStatus>;
    planConnect(context: ConnectorContext): Promise<ConnectorPlan>;
    planDisconnect(context: ConnectorContext): Promise<ConnectorPlan>;
}
