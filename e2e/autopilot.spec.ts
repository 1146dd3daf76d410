import { followersOf, formed } from "../src/autopilot/experiments";
import { LIMITS } from "../src/scenario/limits";
import { readLink } from "../src/scenario/link";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import {
  button,
  currentStep,
  expect,
  expectAccessible,
  node,
  openScenario,
  PHONE,
  picture,
  realRun,
  sentence,
  shareLink,
  tab,
  test,
  withMotion,
} from "./app";
import { CHAOTIC, expectChaoticRun } from "./chaos";

const leader = (page) => picture(page).getByRole("button", { name: /: leader, term/ });
const controls = (page) => page.getByRole("region", { name: "Autopilot controls" });
const setSpeed = (page, speed) => page.getByLabel("Speed").selectOption(`${speed}`);
const sharedScenario = async (page) => (await readLink(new URL(await shareLink(page)).hash)).scenario;
const settled = (size = 3) => formed(size, { seed: 1 });
const SLOW = { timeout: 30_000 };

async function run(page, scenario, speed = 16) {
  await openScenario(page, scenario);
  await button(page, "Run live").click();
  await setSpeed(page, speed);
}

/** Whether the canvas of the moving messages has more of a colour than their dots could give it. */
function hasLabelIn(colour) {
  const canvas = document.querySelector("[data-traffic]");
  if (!canvas?.width) return false;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const wanted = new Uint32Array(new Uint8Array([...colour, 255]).buffer)[0];
  return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length > 1_000;
}

async function act(page, target, action) {
  await target.click();
  await button(page, action).click();
  await tab(page, "Autopilot").click();
}

async function operate(page, target, title) {
  await target.click();
  await button(page, "Operate…").click();
  await page.getByLabel("What to do").selectOption({ label: title });
}

test("Run elects a leader on the first screen, and a client is told of its write", async ({ page }) => {
  await withMotion(page);
  await page.goto("./");
  await button(page, "Run live").click();
  await expect(page.locator("[data-timer]").first()).toBeAttached();
  // A label of term 1, in the colours of each theme in turn.
  await page.waitForFunction(hasLabelIn, [0x1a, 0x58, 0xc9], SLOW);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(hasLabelIn, [0x84, 0xb4, 0xff], SLOW);
  await page.emulateMedia({ colorScheme: "light" });
  await setSpeed(page, 16);
  await expect(leader(page)).toBeVisible(SLOW);
  await page.getByLabel("Value to write").fill("<b>x</b>");
  await button(page, "Send").click();
  await expect(page.getByLabel("What the client was told")).toHaveText(/^“<b>x<\/b>” through N\d✓ committed/, SLOW);
  await button(page, "Pause").click();
  await expectAccessible(page);
});

test("the browser makes the run that Node makes, at any speed and across a pause and a link", async ({ page }) => {
  await run(page, CHAOTIC, 4);
  const reaches = (count) =>
    expect.poll(async () => Number(await currentStep(page).inputValue()), SLOW).toBeGreaterThan(count);
  await reaches(60);
  await button(page, "Pause").click();
  const link = await shareLink(page);
  await page.goto("about:blank");
  await page.goto(link);
  await button(page, "Run live").click();
  await setSpeed(page, 64);
  await reaches(500);
  await page.keyboard.press("Tab");
  await page.keyboard.press("a");
  await expect(button(page, "Run live")).toBeVisible();
  expectChaoticRun((await sharedScenario(page)).steps);
});

test("a frozen leader is replaced after its checks time out, whatever else is done meanwhile", async ({ page }) => {
  const script = settled();
  await run(page, script.scenario(), 1);
  await page.getByLabel("Election", { exact: true }).check();
  await act(page, leader(page), "Freeze");
  await expect(page.locator("[data-caption]").first()).toContainText("try 2 of 3", SLOW);
  await button(page, "Pause").click();
  await act(page, node(page, script.leader), "Cut off");
  await setSpeed(page, 16);
  await button(page, "Run live").click();
  await expect(page.getByText("The autopilot paused at an election.")).toBeVisible(SLOW);
  const { steps } = await sharedScenario(page);
  const wait = steps.at(-1).at - steps.find(({ kind }) => kind === "stop").at;
  expect(steps.at(-1).kind).toBe("join");
  expect(wait).toBeGreaterThan(32_000);
  expect(wait).toBeLessThan(35_000);
});

test("a leaderless node says what it is waiting for, until all is repaired", async ({ page }) => {
  await run(page, settled().scenario());
  for (const id of [1, 2]) await act(page, node(page, id), "Stop");
  const waiting = page.getByRole("region", { name: "Waiting" });
  await expect(waiting).toContainText("N3 needs votes from 2 of {N1, N2, N3}. It can reach only itself", SLOW);
  await expect(page.locator('[data-caption="3"]')).toHaveText("reaches 1, needs 2");
  await expect(controls(page)).toContainText("The return of any one of N1 and N2 would bring a leader back.");
  await button(page, "Repair all").click();
  await expect(waiting).toContainText("No node is waiting", SLOW);
  await expect(leader(page)).toHaveCount(1);
});

test("nodes are added and excluded while it runs", async ({ page }) => {
  const script = settled();
  await run(page, script.scenario());
  await button(page, "Add a node").click();
  await expect(node(page, 4)).toHaveAccessibleName(/follows/, SLOW);
  await act(page, node(page, script.leader), "Exclude from voting");
  await expect(node(page, script.leader)).toHaveAccessibleName(/follows/, SLOW);
  await expect(page.locator(`[data-caption="${script.leader}"]`)).toHaveText("excluded from voting");
  await act(page, node(page, script.leader), "Let it vote again");
  await expect(picture(page).getByText("excluded from voting", { exact: true })).toHaveCount(0);
});

test("a replaced disk takes its machine's place, and its old id can be excluded", async ({ page }) => {
  const script = settled();
  const [follower] = followersOf(script);
  await openScenario(page, script.scenario());
  await operate(page, node(page, follower), "Replace its disk");
  await button(page, "Replace the disk").click();
  await expect(picture(page).locator("[data-node]")).toHaveCount(3);
  await expect(node(page, 4)).toHaveAccessibleName(new RegExp(`^N${follower}′: not bootstrapped`));
  await operate(page, node(page, 4), "Exclude it from voting by id");
  await page.getByLabel("Which of its ids").selectOption({ label: `N${follower}, of a replaced disk` });
  await button(page, "Exclude by id").click();
  await button(page, "Run live").click();
  await setSpeed(page, 16);
  await expect(page.getByLabel("What the client was told")).toContainText(`Exclude N${follower} by id✓ done`, SLOW);
});

test("delays, loss and seed hosts reach the node, and show on it", async ({ page }) => {
  await openScenario(page, settled().scenario());
  await operate(page, node(page, 2), "Make it slow");
  await page.getByLabel("Store (ms)").fill("300");
  await expectAccessible(page);
  await button(page, "Set the delays").click();
  await operate(page, node(page, 2), "Lose packets on its links");
  await button(page, "Set the loss").click();
  await operate(page, node(page, 2), "Change its seed hosts");
  await button(page, "Restart with none").click();
  await expect(page.locator("[data-loss]")).toBeAttached();
  await expect(node(page, 2)).toHaveAccessibleName(/slow · no seeds · 25% loss$/);
  await node(page, 2).click();
  await expect(page.getByRole("tabpanel")).toContainText(
    "It takes 5 s to apply and 300 ms to store a state. Its seed hosts name nobody. Packets lost: 25% to and from N1.",
  );
});

test("unsafe-bootstrap shows the commit that it loses, and the old cluster's node is refused", async ({ page }) => {
  const script = settled();
  const [stale, other] = followersOf(script);
  script.act({ do: "stop", node: stale }).write("kept?").settle();
  script.act({ do: "stop", node: script.leader }, { do: "stop", node: other });
  await run(page, script.scenario());
  await operate(page, node(page, stale), "Run unsafe-bootstrap");
  await button(page, "Run unsafe-bootstrap").click();
  await expect(page.locator("[data-broken]").first()).toContainText(/lacks the committed [\d.]+ “kept\?”/, SLOW);
  await expect(button(page, "Run live")).toBeVisible(SLOW);
  await act(page, node(page, other), "Start");
  await page.getByLabel("Violation").uncheck();
  await button(page, "Run live").click();
  await expect(page.locator(`[data-caption="${other}"]`)).toHaveText(/^cluster \w{4}: refused$/, SLOW);
  await expect(page.getByRole("region", { name: "Waiting" })).toContainText("The disks hold 2 cluster UUIDs");
  await operate(page, node(page, other), "Run detach-cluster");
  await button(page, "Run detach-cluster").click();
  await expect(page.locator("[data-broken]").first()).toContainText(/overwrites [\d.]+ “kept\?”/, SLOW);
  await expect(node(page, other)).toHaveAccessibleName(/follows/, SLOW);
});

test("going back pauses it, running on makes a branch, and undo takes the whole run back", async ({ page }) => {
  const scenario = settled().write().settle().scenario();
  await run(page, scenario, 1);
  await currentStep(page).fill("20");
  await button(page, "Run live").click();
  await expect(currentStep(page)).not.toHaveValue(/^2\d$/, SLOW);
  await button(page, "Pause").click();
  const [main] = (await sharedScenario(page)).branches;
  expect(main.sharedSteps + main.steps.length).toBe(scenario.steps.length);
  await button(page, "Undo").click();
  expect(await sharedScenario(page)).toEqual(scenario);
});

test("it takes over a recorded run, one step at a time", async ({ page }) => {
  const scenario = realRun("bootstrap");
  await openScenario(page, scenario, 30);
  await page.keyboard.press("Shift+A");
  await expect(sentence(page)).toHaveText("The autopilot runs with seed 1.");
  await button(page, "One step").click();
  await expect(currentStep(page)).toHaveValue("32");
});

test("it pauses on a violation", async ({ page }) => {
  const cluster = { ...plainCluster(2), bootstrapConfigurations: [[1], [2]] };
  await openScenario(page, newScenario(cluster, [{ kind: "cut", senders: [1], receivers: [2] }]));
  await button(page, "Run live").click();
  await expect(page.getByText("The autopilot paused: a theorem is broken.")).toBeVisible(SLOW);
  await expect(leader(page)).toHaveCount(2);
});

test("at the step limit it pauses and says so", async ({ page }) => {
  const steps = Array.from({ length: LIMITS.steps - 10 }, () => ({ kind: "heal" }));
  await openScenario(page, newScenario(plainCluster(3), steps));
  await button(page, "Run live").click();
  await expect(page.getByText("a scenario can have 50,000 steps")).toBeVisible(SLOW);
  await expect(currentStep(page)).toHaveValue("50000");
  await expect(button(page, "Run live")).toBeVisible();
});

test("the chart sets the current settings against the defaults", async ({ page }) => {
  await openScenario(page, settled().scenario());
  await page.getByText("Compare with the defaults").click();
  const terms = page.getByRole("figure", { name: "Terms used" }).getByRole("img");
  await expect(terms).toHaveAccessibleName(/^Defaults: median 0, worst 0\. Changed: median [1-9]/, SLOW);
  await expect(page.getByText(/^With pre-voting off, the median run goes/)).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Random timers").uncheck();
  await expect(page.getByRole("list", { name: "Key" })).toContainText("Changed: a run with random timers off", SLOW);
  await expect(page.getByRole("figure", { name: "Time to elect" })).toBeVisible();
});

test("settings that contradict each other are refused, and good ones travel in the link", async ({ page }) => {
  await openScenario(page, settled().scenario());
  await button(page, "Seed and settings…").click();
  await page.getByLabel("cluster.election.initial_timeout").fill("900");
  await page.getByLabel("cluster.election.max_timeout").fill("300");
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must be at least");
  await expectAccessible(page);
  await page.getByLabel("cluster.election.max_timeout").fill("10000");
  await button(page, "Apply").click();
  const settings = { "cluster.election.initial_timeout": 900 };
  expect((await sharedScenario(page)).autopilot).toEqual({ seed: 1, settings });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("chaos injects faults, and nothing overflows", async ({ page }) => {
    await run(page, settled(7).scenario(), 64);
    await button(page, "Chaos").click();
    await expect(
      picture(page)
        .getByRole("button", { name: /: (stopped|frozen)/ })
        .first(),
    ).toBeVisible(SLOW);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
