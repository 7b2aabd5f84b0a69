"""The live tool: events, bundles and mounting. Only this package touches the browser. It knows no tab."""
