export interface GlossaryLimits {
  maxTerms: number
  maxChars: number
}

/** The properties of a term that determine its cost. */
export interface TermCost {
  size: number
  isFromReply: boolean
  /** It is from a project that the user has not trusted. */
  isUntrusted: boolean
}

/**
 * A share of the budget. It limits either the untrusted terms or the others, and a predicate selects the terms that
 * use it.
 */
interface BudgetQuota {
  fraction: number
  appliesToUntrusted: boolean
  includesTerm: (term: TermCost) => boolean
}

/**
 * Terms from the model's replies may use half of the budget. An untrusted project's terms may use half too, and only
 * budget that is unused. They do not count against the user's terms, so they cannot displace those.
 */
const QUOTAS: BudgetQuota[] = [
  { fraction: 1, appliesToUntrusted: false, includesTerm: ({ isUntrusted }) => !isUntrusted },
  {
    fraction: 0.5,
    appliesToUntrusted: false,
    includesTerm: ({ isUntrusted, isFromReply }) => !isUntrusted && isFromReply,
  },
  { fraction: 1, appliesToUntrusted: true, includesTerm: () => true },
  { fraction: 0.5, appliesToUntrusted: true, includesTerm: ({ isFromReply }) => isFromReply },
  { fraction: 0.5, appliesToUntrusted: true, includesTerm: ({ isUntrusted }) => isUntrusted },
]

/** Tracks how much of the glossary budget the visible terms use. */
export class GlossaryBudget {
  private readonly limits: GlossaryLimits
  private readonly quotas = QUOTAS.map((quota) => ({ ...quota, termCount: 0, charCount: 0 }))

  constructor(limits: GlossaryLimits, visibleTerms: Iterable<TermCost>) {
    this.limits = limits
    for (const term of visibleTerms) this.adjustUsage(term, 1)
  }

  /**
   * Reserves budget for a term and returns whether it fits. The cost of the term that it replaces is released first.
   */
  tryReserve(term: TermCost, replacedTerm: TermCost | undefined): boolean {
    const { maxTerms, maxChars } = this.limits
    this.adjustUsage(replacedTerm, -1)
    this.adjustUsage(term, 1)
    const isWithinBudget = this.quotas
      .filter(({ appliesToUntrusted, includesTerm }) => appliesToUntrusted === term.isUntrusted && includesTerm(term))
      .every(
        ({ fraction, termCount, charCount }) => termCount <= fraction * maxTerms && charCount <= fraction * maxChars,
      )
    if (isWithinBudget) return true
    this.adjustUsage(term, -1)
    this.adjustUsage(replacedTerm, 1)
    return false
  }

  private adjustUsage(term: TermCost | undefined, sign: 1 | -1): void {
    for (const quota of this.quotas) {
      if (!term || !quota.includesTerm(term)) continue
      quota.termCount += sign
      quota.charCount += sign * term.size
    }
  }
}
