// The anywidget entry point: one link for a model, and a board for each of its views.

import { mountView } from "./ui/view";
import { Link, type Model } from "./protocol/link";
import { receiveExport } from "./platform/transfer";

export default () => {
  let link: Link | undefined;
  return {
    initialize({ model }: { model: Model }) {
      link = new Link(model, receiveExport);
      return () => link?.close();
    },
    render({ model, el }: { model: Model; el: HTMLElement }) {
      link ??= new Link(model, receiveExport);
      return mountView(el, link, model);
    },
  };
};
