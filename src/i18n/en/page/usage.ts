/** Labels of the Usage tab. */
export const USAGE_LABELS_EN = {
  usage: 'Usage',
  scopedRules: 'Scoped rules',
  guardList: 'Guards',
  sortBy: 'Sort by',
  byUses: 'By uses',
  byTokens: 'By total tokens',
  unusedOnly: 'Unused only',
  muteTerm: 'Mute',
}
