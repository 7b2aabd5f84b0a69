"""The tabs Encode and Decode, which share their view."""
