#include "render/look_choice.h"

#include <algorithm>

#include "coppice/codecs/image_file.h"

#include "common/inputs.h"
#include "common/values.h"

namespace coppice::cli {
namespace {

Rgba parseBackground(const std::string& text) {
  std::vector<double> numbers = parseNumbers(text, 3, 4, "R,G,B or R,G,B,A");
  numbers.resize(4, 1);
  if (std::ranges::min(numbers) < 0 || std::ranges::max(numbers) > 1) {
    refuse(text, "a colour whose numbers are from 0 to 1");
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// A flag's `apply`. `target` must outlive it.
template <class Target, class Value>
auto sets(Target& target, Value value) {
  return [&target, value](Arg) { target = value; };
}

}  // namespace

void LookChoice::setExposure(const std::string& text) {
  hasExposure_ = true;
  chosen_.autoExposure = lowerCase(text) == "auto";
  if (chosen_.autoExposure) return;
  const double factor = parseNumber(text);
  if (factor <= 0 || factor > 1e20) refuse(text, "a factor above 0, or auto");
  chosen_.exposure = static_cast<float>(factor);
}

OptionGroup LookChoice::lightOptions() {
  Environment& environment = chosen_.environment;
  return {"Light",
          {{"--background", "R,G,B[,A]", "Linear, from 0 to 1; an alpha of 0 is transparent",
            [&](Arg text) { chosen_.background = parseBackground(text); }},
           {"--environment", "FILE.hdr",
            "A panorama, .hdr or .exr, to light the scene in place of the sky",
            [&](Arg text) { panoramaFile_ = text; }},
           {"--environment-rotation", "DEGREES", "Turns the panorama or sky about the up axis",
            [&](Arg text) { environment.rotation = radians(parseNumber(text)); }},
           {"--environment-intensity", "FACTOR", "Scales the light of the panorama or sky",
            [&](Arg text) { environment.intensity = parseAmount(text); }},
           {"--show-environment",
            "",
            "Show the panorama or sky behind the scene",
            setsTrue(environment.visible),
            {"--background"}},
           {"--shadows", "", "Let all the file's own lights cast shadows",
            setsTrue(chosen_.forceShadows)},
           {"--no-shadows", "", "Draw no shadows", sets(chosen_.shadows, false), {"--shadows"}},
           {"--tone-mapping", "CURVE", "none (default), neutral or filmic",
            [&](Arg text) {
              chosen_.toneMapping = static_cast<ToneMapping>(parseChoice(text, toneMappingNames));
            }},
           {"--exposure", "FACTOR|auto", "Scales the light before tone mapping; auto fits it",
            [&](Arg text) { setExposure(text); }}}};
}

OptionGroup LookChoice::effectOptions() {
  EffectOptions& effects = chosen_.effects;
  OptionGroup group{"Effects"};
  const auto addSwitch = [&](const std::string& name, std::optional<bool>& on, const char* help) {
    group.options.push_back({"--" + name, "", help, sets(on, true)});
    group.options.push_back({"--no-" + name, "", "Leave that out", sets(on, false), {"--" + name}});
  };
  addSwitch("ambient-occlusion", effects.ambientOcclusion,
            "Darken creases, and what lies under things");
  group.options.push_back({"--occlusion-radius", "METRES", "How far that reaches",
                           [&](Arg text) { effects.occlusionRadius = parseAmount(text); }});
  addSwitch("ground", effects.ground, "Catch a soft shadow on an unseen floor");
  addSwitch("reflections", effects.reflections, "Let smooth surfaces mirror the scene");
  group.options.push_back({"--bloom", "STRENGTH",
                           "A glow around what is brighter than white; try 1",
                           [&](Arg text) { effects.bloom = parseAmount(text); }});
  group.options.push_back(
      {"--no-bloom", "", "Leave that out", sets(effects.bloom, 0.0F), {"--bloom"}});
  return group;
}

RenderOptions LookChoice::appliedTo(RenderOptions picture) const {
  picture.background = chosen_.background;
  picture.environment = chosen_.environment;
  picture.shadows = chosen_.shadows;
  picture.forceShadows = chosen_.forceShadows;
  picture.toneMapping = chosen_.toneMapping;
  picture.exposure = chosen_.exposure;
  picture.autoExposure = chosen_.autoExposure;
  picture.effects = chosen_.effects;
  if (panoramaFile_) {
    noteInput(*panoramaFile_);
    picture.environment.image = readImage(*panoramaFile_);
  }
  return picture;
}

}  // namespace coppice::cli
