#pragma once

#include <clocale>
#include <cstdlib>

#include "game/base/message.hpp"

namespace fivefold {

/// While it exists, gettext translates each message to "[", its text with accented and doubled vowels, and
/// "]". Create it before anything that starts a thread.
class PseudoLocale {
public:
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs.
    PseudoLocale() {
        setenv("LOCPATH", FIVEFOLD_PSEUDO_LOCALE_DIRECTORY, 1);
        setenv("LC_ALL", "qps", 1);
        unsetenv("LANGUAGE");
        bind_message_catalog(FIVEFOLD_PSEUDO_LOCALE_DIRECTORY);
        unsetenv("LOCPATH");
        unsetenv("LC_ALL");
    }
    PseudoLocale(const PseudoLocale&) = delete;
    PseudoLocale& operator=(const PseudoLocale&) = delete;
    ~PseudoLocale() { std::setlocale(LC_MESSAGES, "C"); }
    // NOLINTEND(concurrency-mt-unsafe)
};

}  // namespace fivefold
