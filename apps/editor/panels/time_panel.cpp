#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QSlider>
#include <QToolButton>
#include <cmath>

#include "look/icons.h"
#include "panels/panel.h"

namespace coppice::editor {
namespace {

class TimePanel : public Panel {
 public:
  explicit TimePanel(Workspace& workspace)
      : Panel(workspace), play_(iconButton("play", "Play or pause", [this] { togglePlaying(); })) {
    slider_.setToolTip("The time that Core::time gives");
    slider_.setFocusPolicy(Qt::ClickFocus);
    for (QDoubleSpinBox* box : {&now_, &length_}) {
      box->setButtonSymbols(QDoubleSpinBox::NoButtons);
      box->setKeyboardTracking(false);
      box->setAlignment(Qt::AlignRight);
      box->setSuffix(" s");
      box->setLocale(QLocale::c());
      box->setFixedWidth(fontMetrics().horizontalAdvance("of 1000.00 s"));
    }
    now_.setToolTip("The time now");
    length_.setToolTip("Where the slider ends, and playing starts again");
    length_.setPrefix("of ");
    length_.setRange(0.1, 86'400);
    QBoxLayout* bar = addBar();
    bar->addWidget(play_);
    bar->addWidget(&slider_, 1);
    bar->addWidget(&now_);
    bar->addWidget(&length_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(&length_, &QDoubleSpinBox::valueChanged, this, [this](double seconds) {
      now_.setMaximum(seconds);
      slider_.setMaximum(qRound(seconds * ticksPerSecond));
      slider_.setPageStep(slider_.maximum() / 10);
    });
    connect(&slider_, &QSlider::valueChanged, this,
            [this](int ticks) { now_.setValue(ticks / ticksPerSecond); });
    connect(&now_, &QDoubleSpinBox::valueChanged, this, [this](double seconds) {
      slider_.setValue(qRound(seconds * ticksPerSecond));
      workspace_.previewer.setTime(seconds);
    });
    connect(&frames_, &QTimer::timeout, this, [this] { advance(); });
    length_.setValue(10);
  }

 private:
  static constexpr double ticksPerSecond = 100;

  void togglePlaying() {
    if (frames_.isActive()) {
      frames_.stop();
    } else {
      if (workspace_.previewer.stopped()) workspace_.previewer.runAgain();
      frames_.start(30);
      sinceFrame_.start();
    }
    play_->setIcon(iconNamed(frames_.isActive() ? "pause" : "play"));
  }

  /// A slow graph skips frames.
  void advance() {
    if (workspace_.previewer.stopped()) togglePlaying();
    if (workspace_.previewer.busy() || !frames_.isActive()) return;
    now_.setValue(std::fmod(now_.value() + static_cast<double>(sinceFrame_.restart()) / 1000,
                            length_.value()));
  }

  QToolButton* play_;
  QSlider slider_{Qt::Horizontal};
  QDoubleSpinBox now_;
  QDoubleSpinBox length_;
  QTimer frames_;
  QElapsedTimer sinceFrame_;
};

}  // namespace

Panel* makeTimePanel(Workspace& workspace) { return new TimePanel(workspace); }

}  // namespace coppice::editor
