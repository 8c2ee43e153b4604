"""Works out, once for a module, where each variable lives and what each body costs to run."""
