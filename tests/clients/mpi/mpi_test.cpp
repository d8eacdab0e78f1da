#include "tests/batch/workplace.hpp"

namespace landweave::testing {
namespace {

using Mpi = Workplace;

const std::string kLaunch = "UCX_NET_DEVICES=lo timeout 120 mpiexec.mpich -launcher fork -iface lo -hosts 127.0.0.1 ";

TEST_F(Mpi, ThreeRanksResumeAfterOneIsKilledAndGiveTheSameBytes) {
  for (const std::string command :
       {"landweave sweep p.yaml --seeds 1..20000 -o $to/s.csv -o $to/s.html",
        "landweave bake endless.yaml --seed 1 --region=-100,-100,200,200 --chunk 8 -o $to/b"}) {
    const std::string job = command + " --set hazard.deed=sabotage";
    expect(0, "to=alone; mkdir -p alone ranks; " + job);
    EXPECT_NE(run("to=ranks; touch kill-supervisor; " + kLaunch + "-n 3 " + job).status, 0);
    expect(0, "to=ranks; test ! -e kill-supervisor && " + kLaunch + "-n 3 " + job + " && diff -r alone ranks");
  }
}

TEST_F(Mpi, CrashesAreReportedOnceAndAsWithoutRanks) {
  const std::string job = "landweave sweep p.yaml --seeds 1..400 --set hazard.deed=crash -o ";
  expect(1, job + "a.json");
  expect(1, kLaunch + "-n 3 " + job + "b.json > printed");
  expect(0, "cmp a.json b.json && test $(grep -c replay printed) = 1");
}

TEST_F(Mpi, ARankWithAnotherPipelineIsRefused) {
  const std::string job = "landweave sweep p.yaml --seeds 1..100000000";
  EXPECT_THAT(expect(2, kLaunch + "-n 1 " + job + " : -n 1 " + job + " --size 30"),
              HasSubstr("rank 1 has another pipeline"));
}

}  // namespace
}  // namespace landweave::testing
