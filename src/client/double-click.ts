import type { MouseEvent } from 'react'

let previousControl: WeakRef<Element> | undefined

/**
 * Cancels the second click of a double click, because the first often moves another button under the pointer. A control
 * with `data-toggle` accepts it if it also received the first.
 */
export function suppressSecondClick(event: MouseEvent): void {
  const control = event.target instanceof Element && event.target.closest('button, [type="checkbox"]')
  if (!control) return
  if (event.detail < 2) return void (previousControl = new WeakRef(control))
  if (control.matches('[data-repeats]') || (control.matches('[data-toggle]') && control === previousControl?.deref()))
    return
  event.preventDefault()
  event.stopPropagation()
}
