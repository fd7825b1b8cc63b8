version: 2
project_name: guard

before:
  hooks:
    - mkdir -p completions
    - sh -c 'for shell in bash zsh fish; do go run . completion $shell > completions/guard.$shell || exit; done'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/guard/guard/cmd.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    files:
      - README.md
      - docs/*.md
      - docs/config.schema.json
      - completions/*

nfpms:
  - formats: [deb, rpm]
    description: Holds coding agents to their task and budget, and refuses destructive commands
    homepage: https://github.com/guard/guard
    maintainer: The guard project
    section: devel
    contents:
      - { src: README.md, dst: /usr/share/doc/guard/README.md }
      - { src: docs/*.md, dst: /usr/share/doc/guard/docs/ }
      - { src: docs/config.schema.json, dst: /usr/share/guard/config.schema.json }
      - { src: completions/guard.bash, dst: /usr/share/bash-completion/completions/guard }
      - { src: completions/guard.fish, dst: /usr/share/fish/vendor_completions.d/guard.fish }
      - { src: completions/guard.zsh, dst: /usr/share/zsh/vendor-completions/_guard, packager: deb }
      - { src: completions/guard.zsh, dst: /usr/share/zsh/site-functions/_guard, packager: rpm }

checksum:
  name_template: checksums.txt

# Named here, because a clone need not have a remote to read them from.
release:
  github:
    owner: guard
    name: guard
