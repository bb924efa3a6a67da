#pragma once

#include "render/app/app.hpp"
#include "render/graphics/software_renderer.hpp"
#include "render/input/input_reader.hpp"

namespace fivefold::render {

/// The event loop: fixed-timestep updates, input dispatch, and frames when something may have changed.
class Loop {
public:
    static constexpr auto step_duration =
        std::chrono::duration_cast<Clock::duration>(std::chrono::seconds(1)) / 60;

    /// Presents the first frame.
    Loop(App& app, Time now);

    /// Runs until the player quits, and sleeps while nothing is due.
    void run();

    /// Does all that is due at `now`, without blocking. Returns whether any pixel changed.
    bool run_iteration(Time now);

    const Ui& get_ui() const { return ui_; }

private:
    void run_fixed_updates(Time now);
    /// Returns whether there were any.
    bool handle_events(Time now);
    void update_ui(std::optional<InputEvent> input);
    bool present_frame(Time now);
    Time get_next_iteration_time(Time now);

    App& app_;
    Ui ui_;
    SoftwareRenderer renderer_;
    InputReader input_reader_;
    Time app_time_;  ///< Of the last fixed step.
    Time idle_start_time_;
    Time next_frame_time_;
};

}  // namespace fivefold::render
