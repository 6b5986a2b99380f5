"""The `audit` process."""

import gc


def run() -> None:
    # Start-up makes only objects that last, and so does a fleet. Collecting seldom, and not at exit, saves a fifth.
    gc.set_threshold(100_000)
    from auditor.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


# CPython gets the memory for frames from the system in small pieces, and returns each as soon as it is empty. Following
# a guard goes deep and back thousands of times. One large frame leaves room below it, which saves up to a fifth.
run.__code__ = run.__code__.replace(co_stacksize=2**17)

if __name__ == "__main__":
    run()
