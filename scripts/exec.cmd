@rem Stands in for the shell builtin in npm's scripts on Windows, which has no signals to pass on.
@%*
