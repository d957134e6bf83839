// Shows parts/old_browser.html in a browser older than iOS 15. It must itself run in such a browser, so it
// keeps to old syntax. Safari gained aspect-ratio in version 15.
{
  const notice = document.getElementById("old-browser");
  const hasScripts = "replaceAll" in String.prototype && "replaceChildren" in Element.prototype;
  if (notice) notice.hidden = hasScripts && CSS.supports("aspect-ratio", "1");
}
