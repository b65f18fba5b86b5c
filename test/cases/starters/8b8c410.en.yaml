# Type #tag in dsh and the model gets the body. Edits apply to your next message.
# {{name}} is a value that you give as #tag(value); {{name:default}} has a default.
# A body can include another snippet, as review does with #focus.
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
    body: |
      Review {{target:the current changes}}. #focus
      Look for wrong behaviour first (edge cases, error paths, races), then security and data loss, then needless complexity.
      For each finding give the file and line, an input that shows it, and the fix.
      Put the worst first, skip matters of taste, and change nothing yet.

  - tag: debug
    description: Find the cause before fixing
    body: |
      Find the root cause of {{problem:this problem}} before you change anything.
      Reproduce it, list the likely causes, and rule them out with evidence.
      Then fix the cause, not the symptom, add a test that failed before the fix, and look for the same mistake elsewhere.

  - tag: tests
    description: Write tests that can fail
    body: |
      Write tests for {{target:the code that just changed}}, in the style of the project's existing ones.
      Cover the ordinary case, the boundaries and the failures.
      Assert on behaviour, not on how it is implemented, and mock only what cannot run here.
      Run them, and show that each can fail.

  - tag: plan
    description: Propose a plan and wait
    body: |
      Don't edit anything yet.
      Read the code involved, then give a short plan: the files to change, the order, the risks, and how we will know it works.
      Name an alternative that you rejected and why.
      Wait for my go-ahead.

  - tag: minimal
    aliases: [small]
    description: The smallest change that works
    body: |
      Make the smallest change that does the job.
      Don't rename, reformat or refactor anything else, and add no dependency.
      If you notice another problem, tell me instead of fixing it.

  - tag: refactor
    description: Simplify without changing behaviour
    body: |
      Refactor {{target:this code}} so that it is easier to read, with no change in behaviour.
      Run the tests before and after.
      Prefer deleting code to adding abstractions, and keep public names as they are.

  - tag: explain
    description: Explain something, from the outside in
    body: |
      Explain {{topic:this code}} to a programmer who is new to this project.
      Start with what it is for, follow one concrete example through it, and end with what would surprise them.
      Point to files and lines.

  - tag: commit
    description: Commit with a conventional message
    body: |
      Read the staged diff and commit it as "{{type:feat}}: {{subject}}".
      In the body, say why the change was needed, not what the diff shows.
      If it mixes unrelated changes, stop and tell me.

  - tag: pr
    description: Draft a pull request description
    body: |
      Draft a pull request description for {{git.branch:this branch}} from its diff against {{base:main}}: the problem, the approach, what was tested and how, and where a reviewer should look hardest.
      Claim nothing that was not run.

  - tag: perf
    description: Measure, then optimise
    body: |
      Make {{target:this}} faster.
      Measure first on realistic input, profile, and fix the largest cost only.
      Report the numbers before and after with the command that gives them, and keep the behaviour the same.

  - tag: verify
    description: Prove that the work is done
    body: |
      Before you call this done, run the project's tests, linter and type checker, and try the change the way a user would.
      Report what you ran, what happened, and what you could not check.
