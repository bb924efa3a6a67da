#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <SDL.h>

namespace fivefold::render {

template <auto Release>
struct Deleter {
    void operator()(auto* handle) const { Release(handle); }
};

/// Owns a C library's object.
template <class T, auto Release>
using Handle = std::unique_ptr<T, Deleter<Release>>;

using Surface = Handle<SDL_Surface, SDL_FreeSurface>;

/// Throws with SDL's error if `object` is null. For failures that the game cannot recover from.
template <class T>
T* require_non_null(T* object, const char* operation) {
    if (object == nullptr) {
        throw std::runtime_error(std::string("cannot ") + operation + ": " + SDL_GetError());
    }
    return object;
}

}  // namespace fivefold::render
