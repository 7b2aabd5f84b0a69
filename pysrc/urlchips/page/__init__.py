"""The live tool: actions, events and mounting. No other package touches the browser."""
