# With common.yml, turns DSH's `web` profile into a host that is driven only through the bridge.
# DSH silently ignores a row that does not exist, so a test compares these ids with the profile's.

# The web server, and all that needs it: the host opens no port.
- {id: api-remotes, disabled: true}
- {id: client-hmr, disabled: true}
- {id: cordis-client-runner, disabled: true}
- {id: directory-picker, disabled: true}
- {id: harness-dev-context, disabled: true}
- {id: locale, disabled: true}
- {id: modules, disabled: true}
- {id: office-to-pdf, disabled: true}
- {id: open-in-app, disabled: true}
- {id: resources, disabled: true}
- {id: session-log-download, disabled: true}
- {id: shortcuts, disabled: true}
- {id: terminal-controller, disabled: true}
- {id: web-runtime, disabled: true}
- {id: webserver, disabled: true}
- {id: workspace-changes, disabled: true}
- {id: workspace-controller, disabled: true}
- {id: workspace-files, disabled: true}

# The browser interface.
- {id: ui-agent-preset, disabled: true}
- {id: ui-approval, disabled: true}
- {id: ui-attachment, disabled: true}
- {id: ui-brand-official, disabled: true}
- {id: ui-chat, disabled: true}
- {id: ui-commands, disabled: true}
- {id: ui-conversation, disabled: true}
- {id: ui-cordis, disabled: true}
- {id: ui-deepseek-model-label-1017, disabled: true}
- {id: ui-deliverables, disabled: true}
- {id: ui-goal, disabled: true}
- {id: ui-input-trigger, disabled: true}
- {id: ui-jobs, disabled: true}
- {id: ui-layout, disabled: true}
- {id: ui-message-feedback, disabled: true}
- {id: ui-model-selection, disabled: true}
- {id: ui-open-in-app, disabled: true}
- {id: ui-permission, disabled: true}
- {id: ui-plan, disabled: true}
- {id: ui-plugin-manager, disabled: true}
- {id: ui-reference, disabled: true}
- {id: ui-renderer, disabled: true}
- {id: ui-secret-mask, disabled: true}
- {id: ui-session, disabled: true}
- {id: ui-settings, disabled: true}
- {id: ui-settings-account, disabled: true}
- {id: ui-settings-agent-loop, disabled: true}
- {id: ui-settings-general, disabled: true}
- {id: ui-settings-models, disabled: true}
- {id: ui-settings-plugin-inventory, disabled: true}
- {id: ui-settings-plugins, disabled: true}
- {id: ui-settings-shell, disabled: true}
- {id: ui-settings-subagent, disabled: true}
- {id: ui-settings-web-search, disabled: true}
- {id: ui-shortcuts, disabled: true}
- {id: ui-sidebar, disabled: true}
- {id: ui-sidebar-browser, disabled: true}
- {id: ui-sidebar-documentpreview, disabled: true}
- {id: ui-sidebar-files, disabled: true}
- {id: ui-sidebar-right, disabled: true}
- {id: ui-sidebar-terminal, disabled: true}
- {id: ui-skill, disabled: true}
- {id: ui-subagent, disabled: true}
- {id: ui-theme, disabled: true}
- {id: ui-tool, disabled: true}
- {id: ui-trajectory, disabled: true}
- {id: ui-user-questions, disabled: true}
- {id: ui-workflow-run, disabled: true}
- {id: ui-workspace, disabled: true}

# What only the browser interface reads. Each slows every session, and the cache is read whole at every start.
- {id: account-controller, disabled: true}
- {id: command-feedback, disabled: true}
- {id: file-reference-local, disabled: true}
- {id: job-controller, disabled: true}
- {id: message-feedback, disabled: true}
- {id: plugin-inventory, disabled: true}
- {id: session-projection-cache, disabled: true}
- {id: session-reference, disabled: true}
- {id: session-stats, disabled: true}
- {id: session-turn-outline, disabled: true}
- {id: settings-controller, disabled: true}
- {id: typert-loader, disabled: true}

# Reloading in the middle of a run.
- {id: hmr, disabled: true}

- insert:
    - {id: automation-bridge, name: ./streams.mjs}
