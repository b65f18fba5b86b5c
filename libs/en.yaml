# Type #tag in dsh and the model gets the body. Edits apply to your next message.
# {{arguments}} is the text that you type after the tag. {{arguments:this code}} has a default.
# A body can include another snippet, as review does with #focus.
# Under vars, diff brings a git diff, and run a command's output. {{#name}}…{{/name}} is sent only if that value is not empty.
name: core
description: Starter snippets, yours to change
entries:
  - tag: focus
    aliases: [careful]
    description: Read first, check your work, say what is unsure
    body: |
      Read the relevant code before you answer, and don't rely on memory for anything you can check.
      Say which claims you verified and which you assume.
      If the request is ambiguous in a way that changes the result, ask.

  - tag: review
    aliases: [cr]
    description: Code review, worst problems first
    vars:
      changes: { diff: worktree }
    body: |
      Review: {{arguments:the code in this message, or else the current changes}}

      #focus
      Look for wrong behaviour first (edge cases, error paths, races), then security and data loss, then needless complexity.
      For each finding give the file and line, an input that shows it, and the fix.
      Put the worst first, skip matters of taste, and change nothing yet.
      {{#changes}}

      ```diff
      {{changes}}
      ```
      {{/changes}}

  - tag: debug
    description: Find the cause before fixing
    body: |
      Debug: {{arguments:the problem at hand}}

      Find the root cause before you change anything.
      Reproduce it, list the likely causes, and rule them out with evidence.
      Then fix the cause, not the symptom, add a test that failed before the fix, and look for the same mistake elsewhere.

  - tag: tests
    description: Write tests that can fail
    body: |
      Write tests: {{arguments:for the code in this message, or else for what just changed}}

      Follow the style of the project's tests. Cover the ordinary case, the boundaries and the failures.
      Assert on behaviour, not on how it is implemented, and mock only what cannot run here.
      Run them, and show that each can fail.

  - tag: plan
    description: Propose a plan and wait
    body: |
      Make a plan: {{arguments:for the task at hand}}

      Don't edit anything yet.
      Read the code involved, then give a short plan: the files to change, the order, the risks, and how we will know it works.
      Name an alternative that you rejected and why.
      Wait for my go-ahead.

  - tag: minimal
    aliases: [small]
    description: The smallest change that works
    body: |
      Make the smallest change that does the job: {{arguments:only what I asked for}}

      Don't rename, reformat or refactor anything else, and add no dependency.
      If you notice another problem, tell me instead of fixing it.

  - tag: refactor
    description: Simplify without changing behaviour
    body: |
      Refactor: {{arguments:the code at hand}}

      Make it easier to read, with no change in behaviour. Run the tests before and after.
      Prefer deleting code to adding abstractions, and keep public names as they are.

  - tag: explain
    description: Explain something, from the outside in
    body: |
      Explain: {{arguments:the code at hand}}

      Write for a programmer who is new to this project.
      Start with what it is for, follow one concrete example through it, and end with what would surprise them.
      Point to files and lines.

  - tag: commit
    description: Commit with a conventional message
    vars:
      changes: { diff: staged }
    body: |
      Commit: {{arguments:the staged changes}}

      Write the subject as "type: summary", with a type such as feat, fix or docs.
      In the body, say why the change was needed, not what the diff shows.
      If it mixes unrelated changes, stop and tell me.
      {{#changes}}

      ```diff
      {{changes}}
      ```
      {{/changes}}
      {{^changes}}

      Nothing is staged yet. Unless I named what to commit, ask me.
      {{/changes}}

  - tag: pr
    description: Draft a pull request description
    vars:
      changes: { diff: branch }
    body: |
      Draft a pull request description: {{arguments:for the work on this branch}}

      Give the problem, the approach, what was tested and how, and where a reviewer should look hardest.
      Claim nothing that was not run.
      {{#changes}}

      ```diff
      {{changes}}
      ```
      {{/changes}}
      {{^changes}}

      No committed changes were found on {{git.branch:this branch}}. Find the branch that it started from, and look for work that is not committed.
      {{/changes}}

  - tag: perf
    description: Measure, then optimise
    body: |
      Speed up: {{arguments:the code at hand}}

      Measure first on realistic input, profile, and fix the largest cost only.
      Report the numbers before and after with the command that gives them, and keep the behaviour the same.

  - tag: verify
    description: Prove that the work is done
    body: |
      Verify: {{arguments:that the work is done}}

      Run the project's tests, linter and type checker, and try the change the way a user would.
      Report what you ran, what happened, and what you could not check.

  - tag: jargon
    description: Find the project's own terms for the glossary
    body: |
      Find this project's jargon in {{arguments:its README and docs}}.

      Look for words and abbreviations that a newcomer would misread, or that mean something special here.
      Leave out common technical words, and the terms that steno_glossary lists already.
      Propose at most 15 as a numbered list. Give each a meaning of one sentence, its other names, and the file that shows it.
      Save nothing yet. When I say which ones to keep, write those with steno_glossary, with project set to true.
