"""The figures of docs/performance.md. Each ratio compares measurements that were taken in turns."""
