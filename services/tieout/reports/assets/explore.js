// Picks among answers that were computed when the page was made. It does no finance of its own.
{
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

  function choose(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).classList.toggle("waiting", tab !== chosen);
    }
  }

  function connect(panel) {
    const { options, readouts } = JSON.parse(panel.querySelector("script").textContent);
    const form = panel.querySelector("form");
    const sliders = [...form.querySelectorAll("input")];

    function show() {
      sliders.forEach((slider, at) => {
        slider.previousElementSibling.textContent = options[at][slider.value];
        slider.setAttribute("aria-valuetext", options[at][slider.value]);
      });
      panel.querySelectorAll("[data-readout]").forEach((place, at) => {
        const { controls, answers } = readouts[at];
        const answer = answers[controls.reduce((index, control) => index * options[control].length + sliders[control].valueAsNumber, 0)];
        if (place.matches("polyline")) return place.setAttribute("points", answer);
        const [text, note, tone] = answer;
        place.querySelector(".figure").textContent = text;
        place.querySelector(".note").textContent = note;
        place.className = `tile ${tone}`;
      });
    }

    form.addEventListener("input", show);
    // The event comes before the sliders move back.
    form.addEventListener("reset", () => setTimeout(show));
    show();
  }

  tabs.forEach((tab, at) => {
    connect(panelOf(tab));
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = tabs.at((at + step) % tabs.length);
      choose(next);
      next.focus();
    });
  });
  choose(tabs[0]);
}
