"""Picking a campaign, beginning one and renaming one."""

from functools import partial

from tracker.core.base.language import _
from tracker.core.library.campaigns import Campaign
from tracker.core.library.rulesets import ruleset_files
from tracker.features.campaign.campaigns import begin_campaign, summarise_campaigns
from tracker.ui.base_app import BaseApp
from tracker.ui.modals.form import Field, Form, prompt, switch
from tracker.ui.modals.picker import Choice, Picker


def pick_campaign(app: BaseApp) -> None:
    """List the campaigns. The present one comes last, so that with two of them enter goes to the other."""
    present = app.library.campaign
    summaries = sorted(summarise_campaigns(app.library), key=lambda summary: summary.campaign == present)
    choices = [
        *(
            Choice(summary.name, partial(_switch, app, summary.campaign), summary.in_words())
            for summary in summaries
        ),
        Choice(_("Begin a new campaign"), partial(_begin, app), key="+"),
        Choice(_("Rename this campaign"), partial(_rename, app), key="R"),
    ]
    intro = _("The campaign is now “{name}”.", name=present.name)
    app.push_screen(Picker(_("Campaigns"), choices, intro=intro))


def _switch(app: BaseApp, campaign: Campaign) -> None:
    library = app.library.of_campaign(campaign).checked()
    library.campaigns.choose(campaign)
    app.library = library
    app.call_later(app.show_start)


def _begin(app: BaseApp) -> None:
    library = app.library

    def submit(form: Form) -> None:
        name, rules, copy = form.all_values.values()
        library.share_if_asked()  # the setting may have changed on the screen
        kept_rules = rules == library.rules_setting  # as a path, it is relative to the present campaign
        _switch(app, begin_campaign(library, name, "" if kept_rules else rules, copy_tables=copy == "yes"))

    rulesets = {name: name for name in ruleset_files(library.rulesets)}
    fields = [
        Field("name", _("Name")),
        Field("rules", _("Ruleset"), library.rules_setting, rulesets),
        switch("copy_tables", _("Copy the present tables"), False),
    ]
    intro = _("It has its own party, fights, encounters and tables. All campaigns share the creatures.")
    app.push_screen(Form(_("Begin a new campaign"), fields, submit, intro=intro))


def _rename(app: BaseApp) -> None:
    campaign = app.library.campaign

    def rename(name: str) -> None:
        app.library.campaigns.rename(campaign, name)
        app.call_later(app.show_start)

    app.push_screen(prompt(_("Rename this campaign"), Field("name", _("Name"), campaign.name), rename))
