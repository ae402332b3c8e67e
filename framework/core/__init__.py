"""Nodes, the tree, signals, properties and value types. Imports nothing heavy."""
