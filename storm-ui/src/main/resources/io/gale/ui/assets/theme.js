// Light or dark: the system's choice until the user makes one. Loaded before the body, so that nothing flashes.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme = localStorage.getItem("gale.theme") ?? (systemIsDark.matches ? "dark" : "light");
    document.dispatchEvent(new Event("themed"));
  };

  apply();
  systemIsDark.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (event.target.closest("#theme")) {
      const wanted = root.dataset.theme === "dark" ? "light" : "dark";
      if ((wanted === "dark") === systemIsDark.matches) {
        localStorage.removeItem("gale.theme");
      } else {
        localStorage.setItem("gale.theme", wanted);
      }
      apply();
    }
  });
}
