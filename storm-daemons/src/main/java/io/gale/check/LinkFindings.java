package io.gale.check;

import io.gale.check.Finding.Kind;
import io.gale.check.Linker.Lack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Each class or member that Gale lacks, once, with its users. It stands in the way if code that can run needs it. */
final class LinkFindings {
    private record Users(SortedSet<String> live, SortedSet<String> dead) {}

    private final Linker linker;
    private final Reach reach;
    private final Predicate<String> own;
    private final Map<Lack, Users> lacks = new HashMap<>();

    private LinkFindings(Linker linker, Reach reach, Predicate<String> own) {
        this.linker = linker;
        this.reach = reach;
        this.own = own;
    }

    static List<Finding> of(Classes classes, Reach reach, Predicate<String> own) {
        LinkFindings found = new LinkFindings(new Linker(classes), reach, own);
        classes.allBundled().stream()
                .filter(type -> !StormNames.isRelocated(type.name()))
                .forEach(found::link);
        List<Finding> findings = new ArrayList<>();
        found.lacks.forEach((lack, users) -> findings.add(describe(lack, users)));
        return findings;
    }

    private void link(ClassFile user) {
        add(linker.ofDeclaration(user), user, Signature.NONE, reach.loads(user.name()));
        add(linker.ofInstance(user), user, Signature.NONE, reach.instantiates(user));
        user.members().forEach((signature, member) -> {
            for (Use use : member.uses()) {
                List<Lack> found = linker.ofUse(user, use);
                add(found, user, signature, !found.isEmpty() && reach.resolves(user, signature, use));
            }
        });
    }

    private void add(List<Lack> found, ClassFile user, Signature member, boolean live) {
        for (Lack lack : found) {
            // Libraries try for each other's classes all the time, and do without them.
            if (StormNames.isStorms(lack.owner()) || own.test(user.name())) {
                Users users = lacks.computeIfAbsent(lack, unused -> new Users(new TreeSet<>(), new TreeSet<>()));
                boolean runs = live && !StormNames.needsOnlyForCredentials(user.name(), lack.owner());
                (runs ? users.live() : users.dead())
                        .add(ClassFile.dotted(user.name()) + (member.name().isEmpty() ? "" : "." + member.name()));
            }
        }
    }

    private static Finding describe(Lack lack, Users users) {
        boolean ofClass = lack.member().equals(Signature.NONE);
        String subject =
                ofClass ? ClassFile.dotted(lack.owner()) : lack.member().describeIn(lack.owner());
        boolean live = !users.live().isEmpty();
        return new Finding(
                live,
                ofClass ? Kind.CLASS : Kind.MEMBER,
                subject,
                lack.problem() + (live ? "" : " Only code that will not run needs it."),
                List.copyOf(live ? users.live() : users.dead()),
                WaysRound.of(subject));
    }
}
