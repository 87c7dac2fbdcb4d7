"""Propter recovers what documents leave unsaid, and answers why."""
