#pragma once

#include "coppice/viewer/viewer.h"

#include "view/clip_player.h"
#include "view/open_files.h"
#include "view/view_look.h"

namespace coppice::cli {

/// Gives a window the keys and the captions of `coppice view`.
class Inspector {
 public:
  Inspector(Viewer& viewer, OpenFiles& files, ViewLook look);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector() = default;

 private:
  void press(Key key);
  void changeLook(Key key);
  void filesChanged(OpenFiles::Change change);
  bool leaveCameraIfSteered(const MouseEvent& event);
  void nextCamera();
  void selectParent();
  void showState();
  std::string help() const;
  std::string status() const;

  Viewer* viewer_;
  OpenFiles* files_;
  ViewLook look_;
  ClipPlayer clips_;
  std::size_t cameraNumber_ = 0;
  bool helpVisible_ = true;
};

}  // namespace coppice::cli
