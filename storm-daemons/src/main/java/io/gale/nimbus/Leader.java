package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Office;
import io.gale.cluster.SlotReport;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.nimbus.Handovers.Watch;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Slot;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.generated.NotAliveException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One term of office. It takes events, asks the pure deciders ({@link Commands}, {@link Placements},
 * {@link Handovers}) what follows, and stores that. It has no thread, socket or clock of its own: one thread calls
 * it, which may be a simulation's. An IOException means that the office is lost.
 */
final class Leader {
    private static final Logger LOG = LoggerFactory.getLogger(Leader.class);

    /** Between one handover and the next that nobody asked for, so that a restless scheduler cannot stop the work. */
    private static final long REST_MILLIS = 5_000;

    private final Patience patience;
    private final Clocks clocks;
    private final Definition.Source definitions;
    private final OrderBoard board = new OrderBoard();
    private final ReservationCache reservations = new ReservationCache();
    private final Ledger ledger;
    private final ErrorLog errors;
    private final BlobLedger blobs;
    private final StateLedger states;
    private final Roster roster;

    // By topology id.
    private final Map<String, Watch> watches = new LinkedHashMap<>();
    private final Map<String, Long> restingUntil = new HashMap<>();
    private final Map<String, String> schedulerStatus = new HashMap<>();

    /**
     * The supervisor of one worker that a handover waits for. No other's report can end the step, so a step of n
     * workers is looked at about log n times instead of n. Ticks notice deadlines and failures.
     */
    private final Map<String, String> holdouts = new HashMap<>();

    private Set<Slot> lostSlots = Set.of();
    private long planAt = Long.MIN_VALUE;
    private boolean planning;
    private Optional<String> schedulerFailure = Optional.empty();

    Leader(Office office, Patience patience, Clocks clocks, Definition.Source definitions) throws IOException {
        this.patience = patience;
        this.clocks = clocks;
        this.definitions = definitions;
        ledger = new Ledger(office, board);
        errors = new ErrorLog(office);
        blobs = new BlobLedger(office);
        states = new StateLedger(office);
        roster = new Roster(patience, clocks.awakeMillis());
        // Nothing is written before this line, so a record of a later release leaves all of them as they are.
        removeLeftovers();
        for (TopologyRecord topology : ledger.all()) {
            if (topology.moving().isPresent()) {
                watches.put(topology.id(), Watch.from(clocks.awakeMillis()));
                store(Handovers.inherited(topology));
            }
        }
    }

    // ---- Events

    /** Stores a new or changed record. */
    void store(TopologyRecord changed) throws IOException {
        TopologyRecord before = ledger.byId().get(changed.id());
        if (changed.equals(before)) {
            return;
        }
        if (isDue(changed.killAtMillis())) {
            remove(changed.id());
            return;
        }
        Watch watch = watches.get(changed.id());
        TopologyRecord stored = ledger.store(changed, watch == null ? 0 : watch.poll());
        History.log(before, stored);
        if (stored.moving().isPresent()) {
            watches.putIfAbsent(stored.id(), Watch.from(clocks.awakeMillis()));
            return;
        }
        if (watches.remove(stored.id()) != null) {
            restingUntil.put(stored.id(), clocks.awakeMillis() + REST_MILLIS);
        }
        planSoon();
    }

    void supervisorsListed(List<SupervisorInfo> supervisors) {
        roster.list(supervisors);
    }

    void hear(SupervisorReport report) throws IOException {
        if (roster.hear(report, clocks.awakeMillis())) {
            planSoon();
        }
        report.logs().forEach(answer -> board.answer(report.supervisor().id(), answer));
        report.news().forEach(this::takeNews);
        for (SlotReport slot : report.slots()) {
            advanceHandover(slot.topologyId(), report.supervisor().id());
        }
    }

    void hearOrphan(String supervisorId, WorkerReport report) throws IOException {
        roster.hearOrphan(supervisorId, report, clocks.awakeMillis());
        takeNews(report);
        advanceHandover(report.topologyId(), supervisorId);
    }

    /** Does what the passing of time calls for. To be called several times a second. */
    void tick() throws IOException {
        long now = clocks.awakeMillis();
        roster.forgetLost(now);
        for (TopologyRecord topology : ledger.all()) {
            if (isDue(topology.killAtMillis())) {
                remove(topology.id());
            } else {
                store(Commands.expireLogLevels(topology, clocks.wallMillis()));
                advanceHandover(topology.id());
            }
        }
        noticeLostSlots(now);
        if (restingUntil.values().removeIf(until -> until <= now)) {
            planSoon();
        }
        errors.storeIfDue(now);
    }

    // ---- Scheduling

    /** Returns a question for the scheduler, if one is due and the last has been answered. */
    Optional<Round> beginRound() {
        long now = clocks.awakeMillis();
        if (planning || now < planAt || roster.isIncomplete(ledger.byId().values(), now)) {
            return Optional.empty();
        }
        planAt = now + patience.planEveryMillis();
        Round round = new Round(ledger.all(), definitions, roster, now);
        planning = true;
        return Optional.of(round);
    }

    void finishRound(Round round, Map<String, Plan> plans) throws IOException {
        planning = false;
        schedulerFailure = Optional.empty();
        List<Proposal> proposals = round.proposals(plans, id -> !restingUntil.containsKey(id));
        proposals.forEach(proposal -> setSchedulerStatus(proposal.basis().id(), proposal.status()));
        long now = clocks.awakeMillis();
        for (TopologyRecord changed : Placements.decide(ledger.byId(), proposals, slot -> roster.isLost(slot, now))) {
            store(changed);
        }
    }

    void failRound(Round round, String why) {
        planning = false;
        schedulerFailure = Optional.of(why);
        round.demands().forEach(demand -> setSchedulerStatus(demand.id(), why));
    }

    // ---- Questions

    Ledger ledger() {
        return ledger;
    }

    BlobLedger blobs() {
        return blobs;
    }

    StateLedger states() {
        return states;
    }

    OrderBoard board() {
        return board;
    }

    List<SupervisorInfo> supervisors() {
        return roster.supervisors();
    }

    Set<String> hostsWithFreeSlots() {
        Set<Slot> used = ledger.all().stream()
                .flatMap(topology -> topology.workers().stream())
                .map(Roster::slotOf)
                .collect(Collectors.toSet());
        return supervisors().stream()
                .filter(supervisor ->
                        supervisor.ports().stream().anyMatch(port -> !used.contains(new Slot(supervisor.id(), port))))
                .map(SupervisorInfo::host)
                .collect(Collectors.toSet());
    }

    List<ErrorReport> errorsOf(TopologyRecord topology) {
        return errors.of(topology.id());
    }

    Optional<Definition> definitionOf(TopologyRecord topology) {
        return definitions.of(topology.submission());
    }

    Definition requireDefinition(TopologyRecord topology) throws NotAliveException {
        return definitionOf(topology)
                .orElseThrow(
                        () -> new NotAliveException(topology.name() + " is broken: no Nimbus that is up has its jar"));
    }

    Reservations reservationsOf(TopologyRecord topology) {
        return definitionOf(topology)
                .map(definition -> reservations.of(topology, definition))
                .orElse(Reservations.NONE);
    }

    Sighting sight(TopologyRecord topology, AssignedWorker worker) {
        return roster.sight(topology.id(), worker, clocks.awakeMillis());
    }

    /** Returns what the scheduler said last, or nothing before it has been asked. */
    Optional<String> schedulerStatus(String topologyId) {
        return Optional.ofNullable(schedulerStatus.get(topologyId));
    }

    /** Returns whether the scheduler has seen a topology, and no kill of it is due. */
    boolean hasDealtWith(TopologyRecord topology) {
        return schedulerStatus.containsKey(topology.id()) && !isDue(topology.killAtMillis());
    }

    /** Returns why the latest round gave no plans, if it gave none. */
    Optional<String> schedulerFailure() {
        return schedulerFailure;
    }

    /** Returns the workers that a handover waits for. */
    List<AssignedWorker> awaited(TopologyRecord topology) {
        Watch watch = watches.get(topology.id());
        return watch == null ? List.of() : handovers(topology, watch).awaited();
    }

    /** A leader may have died in the middle of removing a topology. */
    private void removeLeftovers() throws IOException {
        Set<String> ids = new HashSet<>(errors.topologyIds());
        ids.addAll(states.topologyIds());
        ids.removeAll(ledger.byId().keySet());
        for (String id : ids) {
            errors.remove(id);
            states.remove(id);
        }
    }

    private void takeNews(WorkerReport report) {
        if (ledger.byId().containsKey(report.topologyId())) {
            report.errors().forEach(errors::add);
        }
    }

    private void advanceHandover(String topologyId, String reporter) throws IOException {
        if (holdouts.getOrDefault(topologyId, reporter).equals(reporter)) {
            advanceHandover(topologyId);
        }
    }

    private void advanceHandover(String topologyId) throws IOException {
        Watch watch = watches.get(topologyId);
        TopologyRecord topology = ledger.byId().get(topologyId);
        if (watch == null || topology == null) {
            return;
        }
        Handovers.Outcome outcome = handovers(topology, watch).advance(patience.launchMillis());
        watches.put(topologyId, outcome.watch());
        holdouts.remove(topologyId);
        if (!outcome.topology().equals(topology)) {
            store(outcome.topology());
        } else if (outcome.watch().poll() != watch.poll()) {
            board.post(new Directive(topology, outcome.watch().poll()));
        } else {
            awaited(topology).stream().findFirst().ifPresent(worker -> holdouts.put(topologyId, worker.supervisorId()));
        }
    }

    private Handovers handovers(TopologyRecord topology, Watch watch) {
        return new Handovers(topology, watch, worker -> sight(topology, worker), clocks.awakeMillis());
    }

    private void noticeLostSlots(long now) {
        Set<Slot> lost = new HashSet<>();
        for (TopologyRecord topology : ledger.all()) {
            for (AssignedWorker worker : topology.workers()) {
                Slot slot = Roster.slotOf(worker);
                if (roster.isLost(slot, now) && lost.add(slot) && !lostSlots.contains(slot)) {
                    LOG.warn("The worker of {} at {} is lost", topology.id(), worker.address());
                    planSoon();
                }
            }
        }
        lostSlots = lost;
    }

    private void remove(String id) throws IOException {
        ledger.remove(id);
        errors.remove(id);
        states.remove(id);
        watches.remove(id);
        holdouts.remove(id);
        schedulerStatus.remove(id);
        reservations.remove(id);
        planSoon();
        LOG.info("Removed {}", id);
    }

    private void setSchedulerStatus(String id, String status) {
        if (ledger.byId().containsKey(id) && !status.equals(schedulerStatus.put(id, status)) && !status.isEmpty()) {
            LOG.info("{}: {}", id, status);
        }
    }

    private boolean isDue(@Nullable Long wallMillis) {
        return wallMillis != null && wallMillis <= clocks.wallMillis();
    }

    private void planSoon() {
        planAt = Long.MIN_VALUE;
    }
}
