version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 35
    misspell:
      locale: UK
      ignore-rules: [color, center, normalize, serialize, initialize, unrecognized, license, characterizing, characterization, behavior]
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|os\.(Exit|Stdout|Stderr)|log\..*)$
          msg: library code never prints or exits
    # Imports run one way, down the list in docs/architecture.md.
    depguard:
      rules:
        foundations:
          list-mode: lax
          files: ["**/graph/*.go", "**/partition/*.go", "**/internal/gemm/*.go", "!$test"]
          allow: [example.org/holdfast/internal/memory]
          deny:
            - pkg: example.org/holdfast
              desc: graph and partition stand on little else
        numerics:
          list-mode: lax
          files: ["**/internal/parallel/*.go", "**/internal/seed/*.go", "**/internal/natural/*.go", "**/internal/eigen/*.go", "**/internal/kmeans/*.go", "**/internal/matching/*.go", "**/internal/words/*.go", "**/internal/pick/*.go", "!$test"]
          deny:
            - pkg: example.org/holdfast
              desc: numerical parts know nothing of networks
        analyses:
          files: ["**/detect/*.go", "**/generate/*.go", "**/inclusivity/*.go", "**/robust/*.go", "**/connect/*.go", "**/grouptest/*.go", "**/track/*.go", "!$test"]
          deny:
            - pkg: example.org/holdfast/load
              desc: analyses take plain values
            - pkg: example.org/holdfast/internal/input
              desc: analyses take plain values
            - pkg: example.org/holdfast/internal/format
              desc: analyses take plain values
            - pkg: example.org/holdfast/internal/result
              desc: analyses return plain values
        input:
          files: ["**/load/*.go", "**/internal/input/*.go", "**/internal/format/**", "!$test"]
          deny:
            - pkg: example.org/holdfast/detect
              desc: reading comes before analysis
            - pkg: example.org/holdfast/inclusivity
              desc: reading comes before analysis
            - pkg: example.org/holdfast/internal/result
              desc: reading comes before results
        pictures:
          files: ["$all", "!**/internal/cli/*.go", "!**/internal/report/*.go", "!**/internal/layout/*.go", "!$test"]
          deny:
            - pkg: example.org/holdfast/internal/report
              desc: the library links no plot code
            - pkg: example.org/holdfast/internal/layout
              desc: the library links no plot code
            - pkg: example.org/holdfast/internal/figure
              desc: the library links no plot code
        command:
          files: ["$all", "!**/internal/cli/*.go", "!**/cmd/**", "!$test"]
          deny:
            - pkg: example.org/holdfast/internal/cli
              desc: only main uses the command line
            - pkg: github.com/spf13
              desc: flags belong in internal/cli
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (_test\.go$|^cmd/|^bench/)
        linters: [forbidigo]

formatters:
  enable: [gofmt]
