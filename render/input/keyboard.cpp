#include "render/input/keyboard.hpp"

#include <algorithm>
#include <array>

namespace fivefold::render {
namespace {

struct Binding {
    SDL_Keycode key;
    Command command;
    SDL_Keymod modifier = KMOD_NONE;
};

/// A binding matches only if exactly its modifier is held.
constexpr auto bindings = std::to_array<Binding>({
    {SDLK_z, Command::Undo, KMOD_CTRL},
    {SDLK_a, Command::SelectAll, KMOD_CTRL},
    {SDLK_c, Command::Copy, KMOD_CTRL},
    {SDLK_v, Command::Paste, KMOD_CTRL},
    {SDLK_q, Command::Quit, KMOD_CTRL},
    {SDLK_RETURN, Command::ToggleFullScreen, KMOD_ALT},
    {SDLK_TAB, Command::FocusPrevious, KMOD_SHIFT},
    {SDLK_TAB, Command::FocusNext},
    {SDLK_UP, Command::Up},
    {SDLK_DOWN, Command::Down},
    {SDLK_LEFT, Command::Left},
    {SDLK_RIGHT, Command::Right},
    {SDLK_HOME, Command::First},
    {SDLK_END, Command::Last},
    {SDLK_PAGEUP, Command::StepBack},
    {SDLK_PAGEDOWN, Command::StepForward},
    {SDLK_RETURN, Command::Accept},
    {SDLK_KP_ENTER, Command::Accept},
    {SDLK_SPACE, Command::Accept},
    {SDLK_ESCAPE, Command::Back},
    {SDLK_BACKSPACE, Command::Backspace},
    {SDLK_BACKSPACE, Command::Backspace, KMOD_SHIFT},  // Shift stays down while typing capitals.
    {SDLK_DELETE, Command::Delete},
    {SDLK_h, Command::Hint},
    {SDLK_h, Command::Hint, KMOD_SHIFT},  // The key is labelled with a capital H.
    {SDLK_F11, Command::ToggleFullScreen},
});

/// On a layout without Latin letters, shortcuts use the key's position on a US keyboard.
SDL_Keycode get_shortcut_key(const SDL_Keysym& keysym) {
    const bool is_letter_key = keysym.scancode >= SDL_SCANCODE_A && keysym.scancode <= SDL_SCANCODE_Z;
    const bool is_other_script = keysym.sym > 0xff && (keysym.sym & SDLK_SCANCODE_MASK) == 0;
    return is_letter_key && is_other_script ? SDLK_a + (keysym.scancode - SDL_SCANCODE_A) : keysym.sym;
}

/// Left and right modifier keys are equivalent, and lock keys are ignored.
bool matches_modifier(const SDL_Keysym& keysym, SDL_Keymod required_modifier) {
    constexpr std::array modifiers{KMOD_CTRL, KMOD_SHIFT, KMOD_ALT, KMOD_GUI};
    return std::ranges::all_of(modifiers, [&](SDL_Keymod modifier) {
        return ((keysym.mod & modifier) != 0) == (modifier == required_modifier);
    });
}

}  // namespace

std::optional<Command> get_key_command(const SDL_KeyboardEvent& press, bool is_text_input_active) {
    const SDL_Keycode key = get_shortcut_key(press.keysym);
    for (const Binding& binding : bindings) {
        if (binding.key == key && matches_modifier(press.keysym, binding.modifier)) {
            const bool is_plain = binding.modifier == KMOD_NONE || binding.modifier == KMOD_SHIFT;
            const bool is_text = is_text_input_active && is_plain && key >= SDLK_SPACE && key <= SDLK_z;
            const bool is_ignored_repeat = press.repeat != 0 && !is_repeatable(binding.command);
            return is_text || is_ignored_repeat ? std::nullopt : std::optional(binding.command);
        }
    }
    return std::nullopt;
}

}  // namespace fivefold::render
