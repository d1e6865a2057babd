"""The digests of Free roll name nothing that needs translating."""
