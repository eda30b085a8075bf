"""The nodes that call a model: asking, choosing, planning, chatting, reflecting and forming goals."""
