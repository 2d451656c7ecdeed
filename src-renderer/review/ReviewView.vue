<template>
  <h1>Review</h1>
</template>
