/** A value that components can subscribe to. */
export class ObservableValue<T> {
  private value: T | undefined
  private readonly listeners = new Set<() => void>()

  readonly get = (): T | undefined => this.value

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  set(value: T | undefined): void {
    if (JSON.stringify(value) === JSON.stringify(this.value)) return
    this.value = value
    for (const listener of this.listeners) listener()
  }
}
