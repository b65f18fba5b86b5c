/** The slash commands that Steno registers. */
export const STENO_COMMANDS = ['steno', 'remember']
