/** Labels of a suggestion's choices, shared by dsh's question card and the page. */
export const CHOICE_LABELS_EN = {
  project: 'This project',
  local: 'Just me',
  global: 'Everywhere',
  session: 'This session only',
  replace: 'Replace the similar rule',
  move: 'Move it to Everywhere',
  stay: 'Leave it there',
  askMove: 'This project has that rule already. Use it everywhere?',
  edit: 'Edit first…',
  skip: 'Skip',
  askRule: 'Save this as a rule?',
  askTerm: 'Add this term to your glossary?',
  askSnippet: 'Save this as a snippet?',
  askEdit: 'Type it as it should be saved',
  askSecret: 'This may be a secret. Keep it out of your files?',
  keepOut: 'Do not save it',
  notSecret: 'It is not a secret',
  saveNotSecret: 'It is not a secret, save it',
  secretInDraft:
    'This message contains a suspected secret. If you send it, dsh keeps it in its log, which newer dsh uploads by default.',
  unignored: 'git does not ignore this file',
}
