- insert:
    - id: steno
      name: dsh-steno
