/** Labels of pins and of the habit search. */
export const HABIT_LABELS_EN = {
  pinned: 'Pinned in this session',
  pin: ({ name }: { name: string }) => `Pin #${name} for this session`,
  unpin: ({ name }: { name: string }) => `Unpin ${name}`,
  habits: 'Habits',
  habitsHint: 'Look for what you keep saying in past sessions. You see what would be sent first.',
  findHabits: 'Find habits',
  alsoRead: ({ tools }: { tools: string }) => `Also read what I typed in ${tools}`,
  digest: 'What would be sent',
  sendDigest: 'Send it',
  discardDigest: 'Do not send it',
  stop: 'Stop',
  dayCount: ({ days }: { days: number }) => `Said on ${days} days`,
}
