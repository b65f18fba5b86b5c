import type { Language } from './message.ts';
export declare function getSystemLanguage(): Language;
