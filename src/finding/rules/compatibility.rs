//! Rules of the compatibility stage.

rules! { Compatibility;
    INVALID_PYTHON_RANGE = "invalid-python-range", Refused {
        title: "`requires-python` is not a range",
        reason: "A range needs a comparison before each version. A bare version and the `^` of Poetry do not work.",
    }

    PYTHON_EXCLUDED = "python-excluded", Refused {
        title: "`requires-python` excludes the platform's Python",
        reason: "Smarter compares the range with its whole Python version, so `<=3.14` and `==3.14` both exclude \
                 3.14.8.",
    }

    SMARTER_EXCLUDED = "smarter-excluded", Refused {
        title: "`requires-smarter` excludes the platform's Smarter",
        reason: "Smarter installs an extension only if its own version is in the range. The example in Smarter's \
                 documentation, `>=0.27,<1.0`, excludes 1.0 and later.",
    }

    LIBRARY_MISSING = "library-missing", Refused {
        title: "The platform does not have a dependency",
        reason: "Smarter checks the dependencies against its own libraries, and never installs one.",
    }

    LIBRARY_VERSION = "library-version", Refused {
        title: "The platform has another version of a dependency",
        reason: "Smarter never installs a library, so the range must allow the version that it has.",
    }

    INVALID_CONDITION = "invalid-condition", Refused {
        title: "A dependency's condition cannot be evaluated",
        reason: "The condition after the `;` must compare a variable with a value, by an operator that suits it.",
    }

    DEPENDENCY_UNSETTLED = "dependency-unsettled", NeedsRun {
        title: "A dependency is met on some servers only",
        reason: "Toolsmith does not know the server's processor or kernel, nor the version of a library that `pip \
                 freeze` lists by its URL.",
    }

    INDIRECT_DEPENDENCY = "indirect-dependency", Advice {
        title: "The platform has a dependency only indirectly",
        reason: "Smarter does not list this library itself. It is there because another library needs it, so any \
                 upgrade may remove it, and the extension would then stop loading.",
    }
}
