"""An import-linter contract that lists what may be imported, so that a new library is caught too."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class ImportsOnly(Contract):
    modules = fields.ListField(subfield=fields.StringField())
    allowed = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        strays = [
            f"{module} imports {imported}"
            for module in sorted(graph.modules)
            if within(module, self.modules)
            for imported in sorted(graph.find_modules_directly_imported_by(module))
            if not within(imported, [*self.allowed, *sys.stdlib_module_names])
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)


def within(module, packages):
    return any(module == package or module.startswith(f"{package}.") for package in packages)
