---------------------------- MODULE Coordination ----------------------------
(* The bounded search of docs/search.md, for TLC: the same states and moves, *)
(* for clusters of eligible nodes with the default strategy.                 *)
EXTENDS Integers, FiniteSets, TLC

CONSTANTS Nodes, Bootstraps, Configurations, Values, MaxTerm, MaxVersion,
          MaxMessages, Restarts, RulesOff

VARIABLES node, sent

Rule(id, holds) == holds \/ id \in RulesOff

Majority(config, votes) == 2 * Cardinality(config \cap votes) > Cardinality(config)

Quorum(config, votes) ==
  IF "quorum.strictMajority" \in RulesOff
  THEN config # {} /\ 2 * Cardinality(config \cap votes) >= Cardinality(config)
  ELSE Majority(config, votes)

Blank == [term |-> 0, version |-> 0, lcc |-> {}, lac |-> {}, value |-> ""]

Boot(term, acc) ==
  [term |-> term, acc |-> acc, joinVotes |-> {}, started |-> FALSE, won |-> FALSE,
   lpv |-> 0, lpc |-> acc.lac, publishVotes |-> {}]

Init == node = [n \in Nodes |-> Boot(0, Blank)] /\ sent = {}

Become(n, s) == node' = [node EXCEPT ![n] = s]
Send(m) == (m \in sent \/ Cardinality(sent) < MaxMessages) = TRUE /\ sent' = sent \cup {m}

Bootstrap(n) == LET s == node[n] IN
  /\ Rule("bootstrap.once", s.acc.lac = {}) = TRUE
  /\ Rule("bootstrap.contract", /\ s.acc.term = 0 /\ s.acc.lcc = {} /\ s.lpv = 0 /\ s.lpc = {}
                                /\ ~s.won /\ s.joinVotes = {} /\ s.publishVotes = {}) = TRUE
  /\ \E X \in Bootstraps \cup Configurations :
       /\ Rule("bootstrap.allowedConfiguration", X \in Bootstraps) = TRUE
       /\ Become(n, [s EXCEPT !.acc.lcc = X, !.acc.lac = X])
  /\ UNCHANGED sent

StartJoin(n) == LET s == node[n] IN \E t \in 1..MaxTerm :
  /\ Rule("startJoin.higherTerm", t > s.term) = TRUE
  /\ \E c \in Nodes : Send([kind |-> "join", from |-> n, to |-> c, term |-> t,
                            lat |-> s.acc.term, lav |-> s.acc.version])
  /\ Become(n, [Boot(t, s.acc) EXCEPT !.started = TRUE])

Join(m) == LET s == node[m.to]
               votes == s.joinVotes \cup {m.from}
               won == /\ Rule("electionQuorum.committed", Quorum(s.acc.lcc, votes))
                      /\ Rule("electionQuorum.accepted", Quorum(s.acc.lac, votes)) IN
  /\ Rule("join.sameTerm", m.term = s.term) = TRUE
  /\ Rule("join.startedSinceRestart", s.started) = TRUE
  /\ Rule("join.acceptedTerm", m.lat <= s.acc.term) = TRUE
  /\ Rule("join.acceptedVersion", m.lat = s.acc.term => m.lav <= s.acc.version) = TRUE
  /\ Rule("join.bootstrapped", s.acc.lac # {}) = TRUE
  /\ Become(m.to, [s EXCEPT !.joinVotes = votes, !.won = won,
                            !.lpv = IF won /\ ~s.won THEN s.acc.version ELSE @])
  /\ UNCHANGED sent

ClientValue(n) == LET s == node[n] IN
  /\ Rule("clientValue.elected", s.won) = TRUE
  /\ Rule("clientValue.previousAccepted", s.lpv = s.acc.version) = TRUE
  /\ \E t \in 1..MaxTerm, v \in 1..MaxVersion :
     /\ Rule("clientValue.sameTerm", t = s.term) = TRUE
     /\ Rule("clientValue.newerVersion", v > s.lpv) = TRUE
     /\ \E lac \in Configurations \cup {s.acc.lac} :
        /\ Rule("clientValue.oneReconfiguration", lac = s.acc.lac \/ s.acc.lcc = s.acc.lac) = TRUE
        /\ Rule("clientValue.votesCoverConfiguration", Quorum(lac, s.joinVotes)) = TRUE
        /\ \E lcc \in Configurations \cup {s.acc.lcc} :
           /\ Rule("clientValue.contract", lcc = s.acc.lcc) = TRUE
           /\ \E value \in Values :
                Send([kind |-> "publishRequest", from |-> n, term |-> t, version |-> v, lcc |-> lcc,
                      lac |-> lac, value |-> value, pt |-> s.acc.term, pv |-> s.acc.version])
           /\ Become(n, [s EXCEPT !.lpv = v, !.lpc = lac, !.publishVotes = {}])

Publish(n, m) == LET s == node[n] IN
  /\ Rule("publish.sameTerm", m.term = s.term) = TRUE
  /\ Rule("publish.newerVersion", m.term = s.acc.term => m.version > s.acc.version) = TRUE
  /\ Send([kind |-> "publishResponse", from |-> n, to |-> m.from, term |-> m.term, version |-> m.version])
  /\ Become(n, [s EXCEPT !.acc = [term |-> m.term, version |-> m.version, lcc |-> m.lcc,
                                  lac |-> m.lac, value |-> m.value]])

Respond(m) == LET s == node[m.to]
                  votes == s.publishVotes \cup {m.from} IN
  /\ Rule("respond.elected", s.won) = TRUE
  /\ Rule("respond.sameTerm", m.term = s.term) = TRUE
  /\ Rule("respond.sameVersion", m.version = s.lpv) = TRUE
  /\ IF /\ Rule("publishQuorum.committed", Quorum(s.acc.lcc, votes))
        /\ Rule("publishQuorum.published", Quorum(s.lpc, votes))
     THEN Send([kind |-> "applyCommit", from |-> m.to, term |-> m.term, version |-> m.version])
     ELSE UNCHANGED sent
  /\ Become(m.to, [s EXCEPT !.publishVotes = votes])

Commit(n, m) == LET s == node[n] IN
  /\ Rule("commit.sameTerm", m.term = s.term) = TRUE
  /\ Rule("commit.acceptedTerm", m.term = s.acc.term) = TRUE
  /\ Rule("commit.acceptedVersion", m.version = s.acc.version) = TRUE
  /\ Become(n, [s EXCEPT !.acc.lcc = s.acc.lac])
  /\ UNCHANGED sent

Restart(n) == LET s == node[n] IN
  /\ Restarts
  /\ \/ Become(n, Boot(s.term, s.acc))
     \/ "restart.keepsState" \in RulesOff /\ Become(n, Boot(s.term, Blank))
     \/ /\ "restartAny.notEligible" \in RulesOff
        /\ Become(n, Boot(0, Blank)) \/ Become(n, Boot(s.acc.term, s.acc))
  /\ UNCHANGED sent

Next ==
  \/ \E n \in Nodes : Bootstrap(n) \/ StartJoin(n) \/ ClientValue(n) \/ Restart(n)
  \/ \E m \in sent : CASE m.kind = "join" -> Join(m)
                       [] m.kind = "publishRequest" -> \E n \in Nodes : Publish(n, m)
                       [] m.kind = "publishResponse" -> Respond(m)
                       [] OTHER -> \E n \in Nodes : Commit(n, m)

-----------------------------------------------------------------------------

Pubs == {m \in sent : m.kind = "publishRequest"}
Commits == {m \in sent : m.kind = "applyCommit"}
Key(m) == <<m.term, m.version>>

RECURSIVE Ancestors(_)
Ancestors(keys) == LET more == keys \cup {<<p.pt, p.pv>> : p \in {q \in Pubs : Key(q) \in keys}}
                   IN IF more = keys THEN keys ELSE Ancestors(more)
Descends(a, b) == Key(a) \in Ancestors({Key(b)})

election_safety == \A a, b \in Nodes : node[a].won /\ node[b].won /\ node[a].term = node[b].term => a = b
one_master_per_term == \A a, b \in Pubs : a.term = b.term => a.from = b.from
one_state_per_version == \A a, b \in Pubs : Key(a) = Key(b) => a = b
leader_completeness == \A c \in Commits : \A p \in Pubs : p.term > c.term => Descends(c, p)
committed_linear == \A a, b \in Commits : Descends(a, b) \/ Descends(b, a)

NodeSymmetry == Permutations(Nodes)
=============================================================================
